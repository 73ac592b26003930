// What each browser keeps for itself: light or dark, sounds, and keyboard shortcuts.
import { keep, recall } from "./storage.js";
import { afterRedraw } from "./view.js";

/** @typedef {"chime" | "vibrate" | "keys"} Preference */

const STORAGE_KEY = "novus-preferences";

/** @type {Record<Preference, boolean> & { theme?: "light" | "dark" }} With no theme, the device decides. */
const chosen = { chime: false, vibrate: true, keys: true, ...recall("localStorage", STORAGE_KEY) };

/** @param {Preference} name */
export function prefers(name) {
  return chosen[name];
}

export function watchPreferences() {
  afterRedraw(show);
  document.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("[data-preference], [data-theme-switch]") : null;
    if (!button) return;
    const name = nameOn(button);
    if (name) chosen[name] = !chosen[name];
    else chosen.theme = isDark() ? "light" : "dark";
    keep("localStorage", STORAGE_KEY, chosen);
    show();
  });
}

/** @param {Element} button */
function nameOn(button) {
  return /** @type {Preference | null} */ (button.getAttribute("data-preference"));
}

function isDark() {
  return chosen.theme ? chosen.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
}

function show() {
  const root = document.documentElement;
  if (chosen.theme && root.dataset.theme !== chosen.theme) root.dataset.theme = chosen.theme;
  for (const button of document.querySelectorAll("[data-preference]")) {
    const name = nameOn(button);
    if (name) button.ariaPressed = String(chosen[name]);
  }
}
