// Keyboard shortcuts. A key presses the button, or goes to the field, that has it as its `data-key`.
import { isField, isTickBox, unfold } from "./controls.js";
import { prefers } from "./preferences.js";
import { hasJustCome } from "./taps.js";

export function watchKeys() {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = isField(target) && !isTickBox(target) && !target.matches(".faces");
    if (key === "Escape" && isTyping && target.hasAttribute("data-key")) target.blur();
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing);
    if (isTyping || !isPlain || !prefers("keys") || document.querySelector("dialog[open]")) return;

    const control = controlFor(key);
    if (!control) return;
    event.preventDefault();
    unfold(control);
    if (isField(control)) control.focus();
    else if (!(control instanceof HTMLButtonElement)) control.scrollIntoView({ block: "nearest" });
    else if (!hasJustCome(control)) control.click();
  });
}

/** @param {string} key */
function controlFor(key) {
  if (key === "?") return document.getElementById("keys");
  if (key === "j" || key === "k") return neighbour(key === "j" ? 1 : -1);
  const control = document.querySelector(`[data-key="${CSS.escape(key)}"]`);
  return control instanceof HTMLElement ? control : null;
}

/**
 * The button of the fighter after the selected one, or before him.
 * @param {1 | -1} way
 */
function neighbour(way) {
  const buttons = [...document.querySelectorAll("button[data-row]")];
  const selected = buttons.findIndex((button) => button.closest(".selected"));
  const next = buttons.at(selected < 0 ? Math.min(way, 0) : (selected + way) % buttons.length);
  next?.scrollIntoView({ block: "nearest" });
  return next instanceof HTMLElement ? next : null;
}
