// Lets the GM correct a stand-in where he taps its mark, in a dialog over the page.
import { showOver } from "./meanings.js";
import { reloadContent } from "./outbox.js";
import { checkLiveForms } from "./submit.js";
import { divertPart, redraw } from "./view.js";

/** What a mark may be in, from the nearest out. The words there say which entry it is about. */
const LINES = "dd, dt, td, th, small, li, tr, p, h1, h2, h3, label, div, .tag, .card";
const TITLES = "h1, h2, h3, h4, th, b, summary, a.term:not([href^='/rules/term.'], [href^='/rules/stat.'])";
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
  document.addEventListener("click", (event) => {
    const page = document.querySelector("main")?.dataset.corrects;
    const mark = event.target instanceof Element ? event.target.closest("abbr.mark, [data-corrects-figure]") : null;
    if (!page || !mark || isLeftAlone(mark)) return;
    event.preventDefault();
    void correct(addressFor(mark, page));
  });
}

/**
 * A mark on a button that buys or rolls is too easily hit by a tap that was meant for the button.
 * @param {Element} mark
 */
function isLeftAlone(mark) {
  return Boolean(mark.closest("footer, [data-plain-marks], button:not([type=button])"));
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
