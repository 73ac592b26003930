// Makes a tap count once, and only for what was under the finger when the user aimed.
import { keep, recall } from "./storage.js";

/** A tap that follows another on the same spot within this time is part of it. So is an Enter that follows an Enter. */
export const DOUBLE_TAP_MS = 500;
/** Nobody sees a button and means to press it more quickly than this. */
const REACTION_MS = 300;
/** A button that has moved less than this is still under the same finger. */
const SLIGHT_MOVE_PX = 10;
/** A finger that stays down longer than this is scrolling or selecting. */
const LONGEST_PRESS_MS = 600;
/** A page that takes longer than this to come is not met by the second half of a double tap. */
const SLOWEST_PAGE_MS = 1500;

const PRESSABLE = "button, a, summary, label.check, label.button, .tap-cover";
/** Both dice may show the same face, and a second tap on a tab, a tool or a zoom does no harm. */
const REPEATABLE = "[data-pad], [data-tab], [data-zoom], [data-tool]";
const LAST_TAP = "novus-last-tap";

/** @type {WeakMap<Element, number>} When each button came to mean what it does. */
const changedAt = new WeakMap();
/** @type {Promise<void>} */
let lifted = Promise.resolve();

export function watchTaps() {
  document.addEventListener("click", coverTap, { capture: true });
  document.addEventListener("pointerdown", awaitLifting, { capture: true });

  // The first tap may have brought this page, and the second would land on it.
  const last = recall("sessionStorage", LAST_TAP);
  const elapsed = Date.now() - last?.time;
  if (elapsed < SLOWEST_PAGE_MS) {
    const remaining = Math.max(DOUBLE_TAP_MS - elapsed, REACTION_MS);
    holdOff(document.body, remaining);
    cover(last.x, last.y, remaining);
  }
}

/** @param {MouseEvent} event */
function coverTap({ target, detail, clientX: x, clientY: y }) {
  const isByKeyboard = detail === 0;
  if (isByKeyboard || !(target instanceof Element) || !target.closest(PRESSABLE) || target.closest(REPEATABLE)) return;
  // What the tap does has to come from the server, so the button shows at once that it was felt.
  target.closest("button")?.animate({ opacity: [0.5, 1] }, { duration: DOUBLE_TAP_MS, easing: "ease-in" });
  cover(x, y, DOUBLE_TAP_MS);
  keep("sessionStorage", LAST_TAP, { x, y, time: Date.now() });
}

/**
 * Lays an invisible patch over a spot. It takes the next tap, whatever has come to be beneath it, which lays another.
 * @param {number} x
 * @param {number} y
 * @param {number} milliseconds
 */
function cover(x, y, milliseconds) {
  const patch = document.createElement("div");
  patch.className = "tap-cover";
  Object.assign(patch.style, { left: `${x}px`, top: `${y}px` });
  // This keeps the focus where it is. It also stops a phone from passing the tap to the nearest button instead.
  patch.addEventListener("mousedown", (event) => event.preventDefault());
  document.body.append(patch);
  setTimeout(() => patch.remove(), milliseconds);
}

function awaitLifting() {
  lifted = new Promise((resolve) => {
    const signal = AbortSignal.timeout(LONGEST_PRESS_MS);
    signal.addEventListener("abort", () => resolve());
    // A click is given time to take effect first.
    for (const name of ["click", "pointercancel"]) addEventListener(name, () => setTimeout(resolve), { signal });
  });
}

/** Resolves once no finger is on the page, so that a button does not change between its press and its release. */
export function fingerLifted() {
  return lifted;
}

/** Where each button and link in view is, and what it does. */
function survey() {
  /** @type {Map<Element, { meaning: string, x: number, y: number }>} */
  const found = new Map();
  // A term only opens its meaning, and a long log has hundreds.
  for (const element of document.querySelectorAll("button, a:not(.term)")) {
    // Measuring what is folded away or far off the screen would make the browser lay it out.
    // eslint-disable-next-line oldest/script -- A browser that cannot say so only measures more than it needs to.
    if (element.checkVisibility?.({ contentVisibilityAuto: true }) === false) continue;
    const { x, y, bottom } = element.getBoundingClientRect();
    const meaning = element.getAttribute("value") ?? element.getAttribute("href") ?? "";
    if (bottom > 0 && y < innerHeight) found.set(element, { meaning, x, y });
  }
  return found;
}

/**
 * Makes a change to the page. Whatever it moves or brings in cannot be tapped until it could have been seen.
 * @param {() => void} change
 */
export function guardingTaps(change) {
  const before = survey();
  change();
  for (const [element, now] of survey()) {
    const then = before.get(element);
    const isNew = then?.meaning !== now.meaning;
    if (isNew) changedAt.set(element, performance.now());
    if (!then || isNew || Math.hypot(now.x - then.x, now.y - then.y) > SLIGHT_MOVE_PX) holdOff(element, REACTION_MS);
  }
}

/**
 * An animation does this without an attribute that a redrawing would take away.
 * @param {Element} element
 * @param {number} [milliseconds]
 */
export function holdOff(element, milliseconds = DOUBLE_TAP_MS) {
  element.animate({ pointerEvents: ["none", "none"] }, milliseconds);
}

/**
 * Whether a button has only just come, so that a key which pressed it was meant for the one before.
 * @param {Element} button
 */
export function hasJustCome(button) {
  return performance.now() - (changedAt.get(button) ?? -Infinity) < REACTION_MS;
}
