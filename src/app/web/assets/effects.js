// Shows a change as it happens: dice that have just been rolled, and hits that have just been lost or regained.
import { afterRedraw } from "./view.js";

const ROLL_MS = 420;
/** The dice of a chain land one after another. */
const BETWEEN_DICE_MS = 130;
const LONGEST_DELAY_MS = 900;
const CHANGE_SHOWN_MS = 3000;

/** @type {Map<string, number>} Each fighter's hits at the last look. */
let hits = new Map();
/** @type {WeakSet<Element>} */
const landed = new WeakSet();
let hasLooked = false;

export function watchEffects() {
  afterRedraw(() => {
    rollNewDice();
    showChangesOfHits();
    hasLooked = true;
  });
}

function rollNewDice() {
  const isStill = !hasLooked || matchMedia("(prefers-reduced-motion: reduce)").matches;
  for (const roll of document.querySelectorAll(":is(.entry.action, #notice) .throw")) {
    if (landed.has(roll)) continue;
    landed.add(roll);
    if (isStill) continue;
    for (const [place, part] of [...roll.querySelectorAll(".die, .total, .flash")].entries()) {
      const from = part.matches(".die") ? "rotate(-300deg) scale(0.3)" : "scale(1.8)";
      const delay = Math.min(place * BETWEEN_DICE_MS, LONGEST_DELAY_MS);
      const frames = { transform: [from, "none"], opacity: [0, 1] };
      part.animate(frames, { duration: ROLL_MS, delay, easing: "ease-out", fill: "backwards" });
    }
  }
}

function showChangesOfHits() {
  const before = hits;
  hits = new Map();
  for (const gauge of document.querySelectorAll("[data-hits]")) {
    const [who, now] = [gauge.getAttribute("data-of") ?? "", Number(gauge.getAttribute("data-hits"))];
    hits.set(who, now);
    const change = now - (before.get(who) ?? now);
    if (change !== 0) showChange(gauge, change);
  }
}

/**
 * @param {Element} gauge
 * @param {number} change
 */
function showChange(gauge, change) {
  const label = document.createElement("b");
  label.className = change < 0 ? "change lost" : "change gained";
  label.textContent = change < 0 ? `−${-change}` : `+${change}`;
  label.ariaHidden = "true";
  label.toggleAttribute("data-scripted");
  gauge.querySelector(".change")?.remove();
  gauge.append(label);
  setTimeout(() => label.remove(), CHANGE_SHOWN_MS);
}
