// Keyboard shortcuts. A key presses the button, or goes to the field, that has it as its `data-key`.
import { isField, isTickBox, unfold } from "./controls.js";
import { prefers } from "./preferences.js";
import { bringToFront } from "./tabs.js";
import { hasJustCome } from "./taps.js";

/** A letter that follows another so soon is part of a word, which was meant for some field. */
const WITHIN_A_WORD_MS = 350;

let last = { key: "", time: -Infinity };

export function watchKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = isField(target) && !isTickBox(target) && !target.matches(".faces");
    if (key === "Escape" && isTyping && target.hasAttribute("data-key")) target.blur();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing);
    if (isTyping || !isPlain || !prefers("keys") || document.querySelector("dialog[open]")) return;

    const isInAWord = last.key !== key && event.timeStamp - last.time < WITHIN_A_WORD_MS;
    const control = controlFor(key);
    const onlySelects = control?.hasAttribute("data-row");
    if (key.length === 1 && !onlySelects) last = { key, time: event.timeStamp };
    if (!control || isInAWord) return;
    event.preventDefault();
    use(control);
  });
  // The other keys work again as soon as the hits have been entered.
  document.addEventListener("submit", () => {
    const field = document.activeElement;
    if (field instanceof HTMLInputElement && field.matches("[data-key][type=number]") && field.value !== "") field.blur();
  });
}

/** @param {HTMLElement} control */
function use(control) {
  unfold(control);
  if (control.closest("#prompt")) bringToFront(control);
  if (control instanceof HTMLButtonElement) {
    if (!hasJustCome(control)) control.click();
    return;
  }
  control.focus();
  // A number that was left there is written over, and not added to.
  if (control instanceof HTMLInputElement && control.type === "number") control.select();
}

/** @param {string} key */
function controlFor(key) {
  if (/^[1-9]$/.test(key)) return nthAction(Number(key));
  if (key === "j" || key === "k") return neighbour(key === "j" ? 1 : -1);
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  return control instanceof HTMLElement ? control : null;
}

/**
 * Of the actions or answers that are not folded away.
 * @param {number} nth From 1.
 */
function nthAction(nth) {
  const action = document.querySelectorAll("#prompt form > .actions button.action")[nth - 1];
  return action instanceof HTMLElement ? action : null;
}

/**
 * The button of the fighter after the selected one, or before him.
 * @param {1 | -1} way
 */
function neighbour(way) {
  const buttons = [...document.querySelectorAll("button[data-row]")];
  const selected = buttons.findIndex((button) => button.closest(".selected"));
  const next = buttons.at(selected < 0 ? Math.min(way, 0) : (selected + way) % buttons.length);
  next?.closest(".fighter")?.scrollIntoView({ block: "nearest" });
  return next instanceof HTMLElement ? next : null;
}
