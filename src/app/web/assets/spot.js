// Lets the GM correct a stand-in where he taps its mark, in a dialog over the page.
import { showOver } from "./meanings.js";
import { reloadContent } from "./outbox.js";
import { checkLiveForms } from "./submit.js";
import { divertPart, redraw } from "./view.js";

/** What a mark may be in, from the nearest out. The words there say which entry it is about. */
const LINES = "dd, td, th, small, li, tr, p, h1, h2, h3, div";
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
  for (const name of ["hero", "figure", "about"]) {
    const known = mark.closest(`[data-${name}]`)?.getAttribute(`data-${name}`);
    if (known) address.searchParams.set(name, known);
  }
  const label = mark.closest("dd")?.previousElementSibling?.textContent;
  if (label) address.searchParams.set("label", label);
  address.searchParams.set("words", wordsAround(mark).slice(0, LONGEST_WORDS));
  return address.href;
}

/**
 * Those of the nearest line that names an entry.
 * @param {Element} mark
 */
function wordsAround(mark) {
  for (let line = mark.closest(LINES); line; line = line.parentElement?.closest(LINES) ?? null) {
    const names = [...line.querySelectorAll("a.term:not([href^='/rules/term.'], [href^='/rules/stat.'])")];
    if (names.length > 0) return names.map((name) => `${name.textContent},`).join(" ");
    if (line.matches("li, tr, p")) break;
  }
  return mark.closest("li, tr, p, label, h1, h2, h3")?.textContent ?? "";
}
