// A field with `data-filter` hides the rows, in the element with that id, whose `data-name` does not hold what is typed.
import { afterRedraw } from "./view.js";

export function watchFilters() {
  afterRedraw(filterAll);
  document.addEventListener("input", filterAll);
}

function filterAll() {
  for (const field of document.querySelectorAll("input[data-filter]")) {
    const wanted = /** @type {HTMLInputElement} */ (field).value.trim().toLowerCase();
    const list = document.getElementById(field.getAttribute("data-filter") ?? "");
    for (const row of list?.querySelectorAll("[data-name]") ?? []) {
      row.toggleAttribute("data-filtered", !row.getAttribute("data-name")?.toLowerCase().includes(wanted));
    }
  }
}
