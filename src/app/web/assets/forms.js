// Listens to what the user does in a form: typing, Enter, pressing a button, and leaving.
import { receive } from "./answers.js";
import { buttonsBeside, fieldsIn, givenValueOf, isField, isPosted, keyOf, unfold, valueOf } from "./controls.js";
import { draftOf, dropDraft, dropSavedDrafts, noteDraft, putBackDraft, rebaseDraft, recallDrafts } from "./drafts.js";
import { offerUndo } from "./notice.js";
import { openOutbox, reloadContent } from "./outbox.js";
import { clearFaults, fieldRemarkedOn } from "./remarks.js";
import { checkLiveForms, submit } from "./submit.js";
import { DOUBLE_TAP_MS, hasJustCome } from "./taps.js";
import { redraw } from "./view.js";

/** A form that is checked as it is typed in waits this long for the next key. */
const TYPING_PAUSE_MS = 250;

/** @type {number | undefined} */
let checkTimer;
/** @type {{ field: EventTarget | null, time: number } | undefined} The last Enter, if nothing has been typed since. */
let lastEnter;

export function watchForms() {
  recallDrafts();
  // Some browsers show a page before its script has come, and the user may have begun.
  fieldsIn(document).filter(isChanged).forEach(noteDraft);
  redraw();
  dropSavedDrafts().then((hasDropped) => hasDropped && redraw());
  fieldsIn(document).filter(draftOf).forEach(unfold);
  openOutbox(receive);
  checkLiveForms();

  document.addEventListener("submit", onSubmit);
  document.addEventListener("input", onInput);
  document.addEventListener("change", onChange);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  // This is the last that a page hears before a reload, a Back, or a phone's putting it to sleep.
  document.addEventListener("visibilitychange", () => document.hidden && saveTyping());
}

/** @param {import("./controls.js").Field} field */
function isChanged(field) {
  return valueOf(field) !== givenValueOf(field);
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!(form instanceof HTMLFormElement) || form.getAttribute("method") === "dialog") return;
  event.preventDefault();
  clearTimeout(checkTimer);
  submit(form, submitter instanceof HTMLButtonElement ? submitter : null);
}

/** @param {Event} event */
function onInput({ target: field }) {
  if (!isField(field)) return;
  lastEnter = undefined;
  noteDraft(field);
  clearFaults([field]);
  if (field.hasAttribute("aria-invalid")) redraw();
  const form = field.form;
  if (!form?.hasAttribute("data-live")) return;
  clearTimeout(checkTimer);
  const isTyped = !field.matches("select, [type=checkbox], [hidden]");
  checkTimer = setTimeout(() => submit(form, null), isTyped ? TYPING_PAUSE_MS : 0);
}

/** @param {Event} event */
function onChange({ target: field }) {
  if (!isField(field) || !field.form?.hasAttribute("data-auto")) return;
  // With no draft, Enter has saved it already.
  if (field.type === "file" || draftOf(field)) submit(field.form, null);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key } = event;
  const isEnter = key === "Enter" && !event.isComposing;
  const isInField = isField(target) && !["textarea", "file"].includes(target.type);
  // The second of two falls in the same field, or on a button that the first has led to.
  const followsClosely = lastEnter && event.timeStamp - lastEnter.time < DOUBLE_TAP_MS;
  const isEcho = isEnter && (event.repeat || (followsClosely && (!isInField || target === lastEnter?.field)));
  lastEnter = isEnter && (isInField || isEcho) ? { field: target, time: event.timeStamp } : undefined;

  if (isEnter && isInField) {
    // Left to itself, Enter presses the form's first button, whatever that does.
    event.preventDefault();
    if (!isEcho) enter(target);
  } else if (target instanceof HTMLButtonElement && (isEnter || key === " ")) {
    if (isEcho || hasJustCome(target)) event.preventDefault();
  }
}

/**
 * Does a field's own action. Where it could be any of several, the keyboard goes to them and nothing is guessed.
 * @param {import("./controls.js").Field} field
 */
function enter(field) {
  const [button, ...others] = buttonsBeside(field);
  const isUntouchedOption = field.closest("[data-group=options]") && !draftOf(field);
  if (button && (others.length > 0 || isUntouchedOption)) button.focus();
  else if (button) button.click();
  else if (field.form && draftOf(field)) submit(field.form, null);
}

/** @param {MouseEvent} event */
function onClick({ target: button }) {
  if (!(button instanceof HTMLButtonElement) || !button.dataset.offer) return;
  if (button.dataset.offer === "discard-all" && button.form) return discard(button.form, fieldsIn(button.form));
  const field = fieldRemarkedOn(button);
  if (!field?.form) return;
  if (button.dataset.offer === "save") {
    fieldsIn(field.form).forEach(rebaseDraft);
    submit(field.form, null);
  } else {
    discard(field.form, [field]);
  }
}

/**
 * Shows what is stored in place of what was typed, and offers that back.
 * @param {HTMLFormElement} form
 * @param {import("./controls.js").Field[]} fields
 */
function discard(form, fields) {
  const drafts = new Map(fields.map((field) => [keyOf(field), draftOf(field)]));
  const showAgain = () => {
    redraw();
    if (form.hasAttribute("data-live")) submit(form, null);
  };
  for (const key of drafts.keys()) dropDraft(key);
  clearFaults(fields);
  showAgain();
  offerUndo("What you typed is discarded.", () => {
    for (const [key, draft] of drafts) if (draft) putBackDraft(key, draft);
    showAgain();
  });
  // What is stored may have changed again since the page was drawn.
  if (form.hasAttribute("data-auto")) reloadContent();
}

/** Saves any field that would have saved itself on being left. */
function saveTyping() {
  for (const field of fieldsIn(document)) {
    const draft = draftOf(field);
    const isBeingTyped = draft && !draft.isStranded && isChanged(field);
    if (isBeingTyped && isPosted(field.form) && field.form?.hasAttribute("data-auto")) submit(field.form, null);
  }
}
