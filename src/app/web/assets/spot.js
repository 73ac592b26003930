// Lets the GM correct a stand-in where he taps its mark, in a dialog over the page.
import { showOver } from "./meanings.js";
import { reloadContent } from "./outbox.js";
import { checkLiveForms } from "./submit.js";
import { divertPart, redraw } from "./view.js";

/** What a mark may be in, from the nearest out. The words there say which entry it is about. */
const LINES = "dd, dt, td, th, small, li, tr, p, h1, h2, h3, label, div, .tag, .card";
const TITLES = "h1, h2, h3, h4, th, b, summary, a.term:not([href^='/rules/term.'], [href^='/rules/stat.'])";
const PICKER = "[data-picks-mark]";
const MOST_TITLES = 5;
const LONGEST_WORDS = 300;

export function watchMarks() {
  divertPart("spot", (part) => {
    if (!part.hasAttribute("data-done")) return;
    // An entry that was open beneath it is out of date too.
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    document.getElementById("spot")?.remove();
    reloadContent();
  });
  // It comes before the listeners that would press the button under a mark.
  document.addEventListener("click", noticeTap, { capture: true });
}

/** @param {MouseEvent} event */
function noticeTap(event) {
  const page = document.querySelector("main")?.dataset.corrects;
  if (!page || !(event.target instanceof Element)) return;
  if (event.target.closest(PICKER)) return setPicking(!isPicking());
  const mark = markMeant(event.target, event);
  if (!mark) return;
  event.preventDefault();
  event.stopPropagation();
  setPicking(false);
  void correct(addressFor(mark, page));
}

/**
 * A mark on a button that buys or rolls is too easily hit by a tap that was meant for the button. So it counts only
 * after the GM has said that he is picking a mark, and then the whole button stands for it.
 * @param {Element} tapped
 * @param {MouseEvent} tap
 */
function markMeant(tapped, tap) {
  const mark = tapped.closest("abbr.mark, [data-corrects-figure]");
  if (isPicking() && !mark?.matches("[data-corrects-figure]")) {
    const button = tapped.closest("button") ?? greyedButtonUnder(tapped, tap);
    const onButton = button?.querySelector("abbr.mark");
    if (onButton) return mark ?? onButton;
  }
  return mark?.closest("footer, [data-plain-marks], button:not([type=button])") ? null : mark;
}

/**
 * A greyed button gets no click, so the stylesheet lets one through to what is around it.
 * @param {Element} around
 * @param {MouseEvent} tap
 */
function greyedButtonUnder(around, { clientX: x, clientY: y }) {
  return [...around.querySelectorAll("button:disabled")].find((button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    return left <= x && x <= right && top <= y && y <= bottom;
  });
}

function isPicking() {
  return document.querySelector(PICKER)?.getAttribute("aria-pressed") === "true";
}

/** @param {boolean} isOn */
function setPicking(isOn) {
  const picker = document.querySelector(PICKER);
  picker?.setAttribute("aria-pressed", String(isOn));
  picker?.replaceChildren(isOn ? "Tap a * to correct it, or here to stop" : "Correct one");
}

/** @param {string} address */
async function correct(address) {
  await showOver({ dialog: "correction", label: "Correct a stand-in", address, part: "spot" });
  redraw();
  checkLiveForms();
}

/**
 * @param {Element} mark
 * @param {string} page
 */
function addressFor(mark, page) {
  const address = new URL(page, location.href);
  for (const name of ["hero", "about", "at"]) {
    const known = mark.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    if (known) address.searchParams.set(name, known);
  }
  // One figure may be the sum of two, as a hero's DEF with a Move's is.
  for (let figure = mark.closest("[data-figure]"); figure; figure = figure.parentElement?.closest("[data-figure]") ?? null) {
    address.searchParams.append("figure", figure.getAttribute("data-figure") ?? "");
  }
  const label = mark.closest("dd")?.previousElementSibling?.textContent;
  if (label) address.searchParams.set("label", label);
  for (const words of wordsAround(mark)) address.searchParams.append("words", words.slice(0, LONGEST_WORDS));
  return address.href;
}

/**
 * What may name the entry that a mark is about, the likeliest first: the title of each thing that it is in, and then
 * the words of its own line.
 * @param {Element} mark
 */
function wordsAround(mark) {
  const titles = [];
  for (let line = mark.closest(LINES); line && titles.length < MOST_TITLES; line = line.parentElement?.closest(LINES) ?? null) {
    const term = line.matches("dd") ? line.previousElementSibling : null;
    const title = term ?? line.querySelector(TITLES);
    if (title) titles.push(title.textContent ?? "");
    if (line.matches(".card")) break;
  }
  const [nearest = "", ...further] = titles;
  return new Set([nearest, mark.parentElement?.closest(LINES)?.textContent ?? "", ...further].filter(Boolean));
}
