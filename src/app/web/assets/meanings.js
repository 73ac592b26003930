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
    void showOver({ dialog: "meaning", label: "Meaning", address: link.href, part: "entry" });
  });
}

/**
 * Shows a part of another page in a dialog.
 * @param {{ dialog: string, label: string, address: string, part: string }} what The dialog and the part go by ids.
 */
export async function showOver({ dialog: id, label, address, part }) {
  tappedAt = performance.now();
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const content = await fetchPart(address, part, signal).catch(() => null);
  if (signal.aborted) return;

  // The page beneath may have such a part too.
  if (document.querySelector(`main #${part}`)) content?.removeAttribute("id");
  const dialog = dialogWith(id, label);
  dialog.firstElementChild?.replaceChildren(content ?? "That could not be looked up just now. Try again in a moment.");
  open(dialog);
}

/** @param {HTMLDialogElement} dialog One that the page has already. Like ours, it ends with its Close button. */
export function showAtOnce(dialog) {
  tappedAt = performance.now();
  latest.abort();
  open(dialog);
}

/** @param {HTMLDialogElement} dialog */
function open(dialog) {
  dialog.onclick = ({ target }) => {
    const isBackdrop = target === dialog && restOfDoubleTap() === 0;
    if (isBackdrop || target === dialog.lastElementChild) dialog.close();
  };
  // One that is open already may lie under another.
  dialog.close();
  dialog.showModal();
  // While the dialog is open the patch that takes a second tap is out of reach, like the rest of the page.
  for (const child of dialog.children) holdOff(child, restOfDoubleTap());
  dialog.scrollTop = 0;
  dialog.focus();
}

/**
 * @param {string} address
 * @param {string} id
 * @param {AbortSignal} signal
 */
async function fetchPart(address, id, signal) {
  const response = await fetch(address, { signal });
  return new DOMParser().parseFromString(await response.text(), "text/html").getElementById(id);
}

/**
 * @param {string} id
 * @param {string} label
 */
function dialogWith(id, label) {
  const existing = document.getElementById(id);
  if (existing instanceof HTMLDialogElement) return existing;

  const dialog = Object.assign(document.createElement("dialog"), { id, className: "over", tabIndex: -1, ariaLabel: label });
  const close = Object.assign(document.createElement("button"), { type: "button", textContent: "Close" });
  dialog.append(document.createElement("div"), close);
  document.body.append(dialog);
  return dialog;
}
