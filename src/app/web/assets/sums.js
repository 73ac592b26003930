// Opens the terms of a figure on a sheet. The server draws them in a dialog after the figure's button.
import { isDisplayed } from "./controls.js";
import { showAtOnce } from "./meanings.js";

export function watchSums() {
  document.addEventListener("click", ({ target }) => {
    const sum = target instanceof Element ? target.closest("button.figure")?.nextElementSibling : null;
    if (sum instanceof HTMLDialogElement) showAtOnce(sum);
  });
  // Turning a phone may shut the panel that a sum is in, and the page beneath would then take no taps.
  addEventListener("resize", () => {
    const sum = document.querySelector(".sum[open]");
    if (sum instanceof HTMLDialogElement && !isDisplayed(sum)) sum.close();
  });
}
