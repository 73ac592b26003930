// Opens the meaning of a game term over the page, so that the reader keeps his place and whatever he has typed.
import { DOUBLE_TAP_MS, holdOff } from "./taps.js";

/** Only the term that was tapped last is shown. */
let latest = new AbortController();
let tappedAt = -Infinity;

/** How much longer a tap would be the second half of the one that asked for a meaning. */
function restOfDoubleTap() {
  return Math.max(0, tappedAt + DOUBLE_TAP_MS - performance.now());
}

export function watchTerms() {
  document.addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a.term") : null;
    const wantsNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!(link instanceof HTMLAnchorElement) || wantsNewTab) return;
    event.preventDefault();
    tappedAt = performance.now();
    void showMeaning(link.href);
  });
}

/** @param {string} address */
async function showMeaning(address) {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const entry = await fetchEntry(address, signal).catch(() => null);
  if (signal.aborted) return;

  const dialog = meaningDialog();
  dialog.firstElementChild?.replaceChildren(entry ?? "That could not be looked up just now. Try again in a moment.");
  if (!dialog.open) dialog.showModal();
  // While the dialog is open the patch that takes a second tap is out of reach, like the rest of the page.
  for (const part of dialog.children) holdOff(part, restOfDoubleTap());
  dialog.scrollTop = 0;
  dialog.focus();
}

/**
 * @param {string} address
 * @param {AbortSignal} signal
 */
async function fetchEntry(address, signal) {
  const response = await fetch(address, { signal });
  const entry = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("entry");
  // The page beneath may be an entry too.
  entry?.removeAttribute("id");
  return entry;
}

function meaningDialog() {
  const existing = document.getElementById("meaning");
  if (existing instanceof HTMLDialogElement) return existing;

  const dialog = Object.assign(document.createElement("dialog"), { id: "meaning", tabIndex: -1, ariaLabel: "Meaning" });
  const close = Object.assign(document.createElement("button"), { type: "button", textContent: "Close" });
  dialog.append(document.createElement("div"), close);
  dialog.addEventListener("click", ({ target }) => {
    const isBackdrop = target === dialog && restOfDoubleTap() === 0;
    if (isBackdrop || target === close) dialog.close();
  });
  document.body.append(dialog);
  return dialog;
}
