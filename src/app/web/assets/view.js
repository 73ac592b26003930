// The one way in which the page is redrawn, whether by an answer or by a stream.
import { findField, isField, keyOf } from "./controls.js";
import { fillFields } from "./drafts.js";
import { morph, morphFromStream } from "./morph.js";
import { showRemarks } from "./remarks.js";
import { guardingTaps } from "./taps.js";

/** @type {(() => void)[]} */
const listeners = [];
/** @type {Map<string, (part: Element) => void>} */
const diverted = new Map();

/**
 * A redrawing takes away what the script has marked the server's elements with, so each module marks them again.
 * @param {() => void} listener
 */
export function afterRedraw(listener) {
  listeners.push(listener);
}

/**
 * Makes a change, and then puts back all that is the user's: his drafts, the remarks on them, and his place.
 * @param {() => void} [change]
 */
export function redraw(change) {
  const focused = document.activeElement;
  const key = isField(focused) ? keyOf(focused) : undefined;
  const section = focused?.closest("section[id]")?.getAttribute("id");
  guardingTaps(() => {
    change?.();
    for (const form of document.forms) {
      // The script says what is wrong with a field, and what goes in it after a reload.
      if (form.noValidate) continue;
      form.noValidate = true;
      form.setAttribute("autocomplete", "off");
    }
    fillFields();
    showRemarks();
    for (const listener of listeners) listener();
  });
  const isStillThere = focused?.isConnected && !focused.matches(":disabled");
  if (isStillThere && (!isField(focused) || keyOf(focused) === key)) return;
  const sameField = key === undefined ? undefined : findField(key);
  if (sameField) sameField.focus({ preventScroll: true });
  else if (focused) focusNear(focused, section);
}

/**
 * Keeps the keyboard's place when the control that had it has gone.
 * @param {Element} gone
 * @param {string | null | undefined} sectionId
 */
function focusNear(gone, sectionId) {
  const section = document.getElementById(sectionId ?? "main");
  const row = gone.isConnected ? gone.closest("li") : null;
  const target = section?.querySelector("[autofocus]") ?? row ?? section;
  if (!(target instanceof HTMLElement)) return;
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * A page with a part of this id is the answer to a form in a dialog. Only that part is drawn, and the listener is told.
 * @param {string} id
 * @param {(part: Element) => void} listener
 */
export function divertPart(id, listener) {
  diverted.set(id, listener);
}

/**
 * Takes over a page that the server has sent. One that only tells of a failure leaves this one as it is.
 * @param {Document} page
 */
export function adoptPage(page) {
  for (const [id, listener] of diverted) {
    const [shown, part] = [document.getElementById(id), page.getElementById(id)];
    if (!part || shown?.closest("main")) continue;
    if (shown) morph(shown, part);
    listener(part);
    return;
  }
  const [main, fresh] = [document.querySelector("main"), page.querySelector("main:not(.failure)")];
  if (!main || !fresh) return;
  morph(main, fresh);
  document.title = page.title;
}

/** @param {string} html What a stream has sent. */
export function adoptStreamed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const region = document.querySelector("[data-stream]");
  if (!region) return;
  if (region.hasAttribute("data-revised")) {
    const main = region.closest("main");
    const revision = template.content.firstElementChild?.getAttribute("data-revision");
    if (!main || !revision || Number(revision) < Number(main.dataset.revision)) return;
    main.dataset.revision = revision;
  }
  morphFromStream(region, template.content);
  const title = region.querySelector("[data-title]")?.textContent;
  if (title) document.title = `${title} · Novus`;
}
