// The line beside a field that says what is wrong with it, or that it is not saved.
import { fieldsIn, givenValueOf, isTickBox, keyOf, showsStored } from "./controls.js";
import { draftOf, isOvertaken } from "./drafts.js";

/** @typedef {import("./controls.js").Field} Field */

/**
 * @typedef {object} Remark
 * @property {string} text
 * @property {("save" | "discard")[]} offers
 */

const OFFERS = { save: "Save mine", discard: "Discard mine" };
/** A stored value that is longer than this is not quoted. */
const LONGEST_QUOTED = 400;

/** @type {Map<string, { text: string, mayPass: boolean }>} By their fields' keys. */
const faults = new Map();
/** @type {Map<Field, HTMLElement>} */
const shown = new Map();
let made = 0;

/**
 * @param {Field} field
 * @param {string} text
 * @param {boolean} [mayPass] The value itself is not to blame, so it is worth sending again.
 */
export function noteFault(field, text, mayPass = false) {
  faults.set(keyOf(field), { text, mayPass });
}

/** @param {Field[]} fields */
export function clearFaults(fields) {
  for (const field of fields) faults.delete(keyOf(field));
}

/**
 * The field that a remark's button is about.
 * @param {Element} button
 */
export function fieldRemarkedOn(button) {
  return [...shown].find(([, element]) => element.contains(button))?.[0];
}

/** @param {Field} field */
function whatIsStored(field) {
  const given = givenValueOf(field);
  const isText = !isTickBox(field) && field.tagName !== "SELECT";
  const canQuote = isText && given !== "" && given.length <= LONGEST_QUOTED;
  return `What is stored has changed ${canQuote ? `to “${given}”` : "since you typed this"}.`;
}

/**
 * @param {Field} field
 * @returns {Remark | undefined}
 */
function remarkOn(field) {
  const fault = faults.size > 0 ? faults.get(keyOf(field)) : undefined;
  const draft = showsStored(field.form) ? draftOf(field) : undefined;
  const isUnsaved = draft && draft.typed !== givenValueOf(field);
  if (!isUnsaved) return fault ? { text: fault.text, offers: [] } : undefined;
  if (fault && !fault.mayPass) return { text: `Not saved. ${fault.text}`, offers: ["discard"] };

  // Any other form has a button of its own for saving.
  /** @type {Remark["offers"]} */
  const offers = field.form?.hasAttribute("data-auto") ? ["save", "discard"] : ["discard"];
  if (isOvertaken(field)) return { text: `Not saved. ${whatIsStored(field)}`, offers };
  if (fault) return { text: `Not saved. ${fault.text}`, offers };
  return draft.isStranded && !marksChanges(field) ? { text: "Not saved.", offers } : undefined;
}

/**
 * A long form outlines its changed fields, since a remark beside each would bury the one that is wrong.
 * @param {Field} field
 */
function marksChanges(field) {
  return Boolean(field.form?.hasAttribute("data-marks-changes"));
}

/** @param {Remark} remark */
function draw({ text, offers }) {
  const element = document.createElement("div");
  element.id = `remark-${++made}`;
  element.className = "remark";
  element.setAttribute("role", "alert");
  element.toggleAttribute("data-scripted");
  element.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const offer of offers) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: OFFERS[offer] });
    button.dataset.offer = offer;
    element.append(button);
  }
  return element;
}

/**
 * What a field's remark follows. In a row within a row it would have no width, so it goes in the outer one.
 * @param {Field} field
 */
function placeOf(field) {
  /** @type {Element} */
  let place = field.closest("label") ?? field;
  while (place.parentElement?.matches(".row") && place.parentElement.parentElement?.matches(".row, .offer")) {
    place = place.parentElement;
  }
  return place;
}

/** Brings the page's remarks up to date. One that has not changed stays as it is, so it is not announced again. */
export function showRemarks() {
  const stale = new Map(shown);
  shown.clear();
  for (const field of fieldsIn(document)) {
    const draft = marksChanges(field) ? draftOf(field) : undefined;
    field.toggleAttribute("data-changed", draft !== undefined && draft.typed !== givenValueOf(field));
    const remark = remarkOn(field);
    if (!remark) continue;
    const [old, fresh] = [stale.get(field), draw(remark)];
    const element = old?.isConnected && old.innerHTML === fresh.innerHTML ? old : fresh;
    if (element === old) stale.delete(field);
    else placeOf(field).after(element);
    shown.set(field, element);
  }
  for (const [field, element] of stale) {
    element.remove();
    field.removeAttribute("aria-invalid");
    field.removeAttribute("aria-describedby");
  }
  for (const [field, element] of shown) {
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", element.id);
  }
}
