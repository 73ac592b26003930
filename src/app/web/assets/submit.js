// Makes a submission of a form, unless it is plain that the server would refuse it.
import { fieldsIn, fieldsOf, isPosted, isTickBox, keyOf, showsStored, unfold, valueOf } from "./controls.js";
import { draftOf, isOvertaken, strandDrafts } from "./drafts.js";
import { complain } from "./notice.js";
import { post } from "./outbox.js";
import { clearFaults, noteFault } from "./remarks.js";
import { redraw } from "./view.js";

/** @typedef {import("./controls.js").Field} Field */

const MB = 2 ** 20;

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement | null} button None for a form that saves itself, or is checked as it is typed in.
 */
export function submit(form, button) {
  const fields = fieldsOf(form, button);
  const isLiveCheck = !button && form.hasAttribute("data-live");
  if (!isLiveCheck && !areFit(fields, Boolean(button))) return;

  // Only "Save mine" writes over what someone else has stored meanwhile.
  if (!button && showsStored(form) && !isLiveCheck && fields.some(isOvertaken)) return;

  const fileField = fields.find((field) => field.type === "file");
  const file = fileField instanceof HTMLInputElement ? fileField.files?.[0] : undefined;
  if (fileField && !file) return;
  const entries = entriesOf(form, fields, button);
  if (file) entries.push(["file", file.name]);
  const question = button?.dataset.confirm;
  const goesAhead = isSmallEnough(form, file, entries) && (!question || confirm(question));
  // A browser tells of no change when the same file is chosen again.
  if (fileField && (goesAhead || !button)) fileField.value = "";
  if (!goesAhead) return;

  const source = button ?? fields[0];
  const spent = fields.filter((field) => !field.hasAttribute("data-keep"));
  post({
    kind: isLiveCheck || !isPosted(form) ? "check" : button ? "press" : "save",
    source: source ? keyOf(source) : "",
    isPost: isPosted(form),
    action: form.getAttribute("action"),
    entries,
    file,
    values: Object.fromEntries(spent.map((field) => [keyOf(field), valueOf(field)])),
    keepsDrafts: (isLiveCheck && isPosted(form)) || [form, button].some((it) => it?.hasAttribute("data-keep")),
  });
}

/** Has the server check each live form again, since it draws them without their drafts. */
export function checkLiveForms() {
  for (const form of document.forms) {
    if (form.hasAttribute("data-live") && isPosted(form) && fieldsIn(form).some(draftOf)) submit(form, null);
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Field[]} fields
 * @param {HTMLButtonElement | null} button
 * @returns {[string, string][]}
 */
function entriesOf(form, fields, button) {
  const hidden = [...form.querySelectorAll("input")].filter((input) => input.type === "hidden");
  const filled = fields.filter((field) => field.type !== "file" && (!isTickBox(field) || field.checked));
  const controls = [...hidden, ...filled, ...(button ? [button] : [])];
  // What the user has left alone may have been changed elsewhere since this page was drawn.
  const changed = new Set(fields.filter(draftOf).map(({ name }) => name));
  const sent = controls.filter((control) => changed.has(control.name) || !control.closest("[data-changes-only]"));
  return sent.filter(({ name }) => name).map(({ name, value }) => [name, value]);
}

/**
 * Says what is wrong beside each field that will not do.
 * @param {Field[]} fields
 * @param {boolean} isPressed Someone who has only left a field is not dragged back to it.
 */
function areFit(fields, isPressed) {
  const unfit = fields.filter((field) => !field.validity.valid);
  clearFaults(fields);
  if (unfit.length === 0) return true;
  for (const field of unfit) noteFault(field, faultOf(field));
  strandDrafts(unfit.map(keyOf));
  redraw(() => unfit.forEach(unfold));
  if (isPressed) unfit[0].focus();
  return false;
}

/** @param {Field} field */
function faultOf(field) {
  const { badInput, valueMissing, rangeUnderflow, rangeOverflow } = field.validity;
  if (valueMissing && field instanceof HTMLSelectElement) return "Choose one first.";
  if (valueMissing && !badInput) return field.type === "file" ? "Choose a file first." : "Fill this in first.";
  if (rangeUnderflow) return `Type a whole number, of at least ${field.getAttribute("min")}.`;
  if (rangeOverflow) return `Type a whole number, of at most ${field.getAttribute("max")}.`;
  return field.type === "number" ? "Type a whole number." : field.validationMessage;
}

/**
 * The server hangs up on a body that is too large, which a browser cannot tell from a broken line.
 * @param {HTMLFormElement} form
 * @param {File | undefined} file
 * @param {[string, string][]} entries
 */
function isSmallEnough(form, file, entries) {
  const largest = Number(form.closest("[data-largest]")?.getAttribute("data-largest") ?? Infinity);
  // The request's id and the revision are added later.
  const size = file?.size ?? new URLSearchParams(entries).toString().length + 200;
  if (size > largest) complain(`${file?.name ?? "That"} is too large: the limit here is ${largest / MB} MB.`);
  return size <= largest;
}
