// The tabs of a phone. The stylesheet hides each `data-panel` that is marked as shut, on narrow screens only.
import { isDisplayed } from "./controls.js";
import { keep, recall } from "./storage.js";
import { afterRedraw } from "./view.js";

const STORAGE_KEY = `novus-tab ${location.pathname}`;

/** @type {string | undefined} */
let current = recall("sessionStorage", STORAGE_KEY);

export function watchTabs() {
  afterRedraw(mark);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    const tab = target.closest("[data-tab]")?.getAttribute("data-tab");
    if (tab) open(tab);
    const opened = document.getElementById(target.closest("[data-opens]")?.getAttribute("data-opens") ?? "");
    if (opened) bringToFront(opened);
  });
}

/** @param {string} tab */
function open(tab) {
  if (tab === current) return;
  current = tab;
  keep("sessionStorage", STORAGE_KEY, tab);
  // Scrolling after the change would lay the page out a second time.
  for (const scrolled of [document.scrollingElement, document.querySelector(".stage")]) scrolled?.scrollTo(0, 0);
  mark();
}

/**
 * Opens the tab that something is in.
 * @param {Element} element
 */
export function openTabOf(element) {
  const panel = element.closest("[data-panel]");
  const tab = panel?.getAttribute("data-panel");
  // A wide screen shows every panel, and should not be scrolled.
  if (tab && !isDisplayed(panel)) open(tab);
}

/**
 * Shows something that is at the head of its panel.
 * @param {Element} element
 */
export function bringToFront(element) {
  openTabOf(element);
  element.closest(".stage")?.scrollTo(0, 0);
}

function mark() {
  const tabs = [...document.querySelectorAll("[data-tab]")];
  const openTab = tabs.find((tab) => tab.getAttribute("data-tab") === current) ?? tabs[0];
  current = openTab?.getAttribute("data-tab") ?? undefined;
  for (const tab of tabs) tab.ariaCurrent = tab === openTab ? "true" : null;
  for (const panel of document.querySelectorAll("[data-panel]")) {
    const isShut = current !== undefined && panel.getAttribute("data-panel") !== current;
    panel.toggleAttribute("data-shut", isShut);
  }
  if (current && document.body.dataset.openTab !== current) document.body.dataset.openTab = current;
}
