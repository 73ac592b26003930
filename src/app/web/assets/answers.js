// Shows what came of a submission.
import { findField, isTickBox, keyOf, unfold } from "./controls.js";
import { ALREADY_DONE, deliver, pause, reasonFor } from "./courier.js";
import { acceptDrafts, draftOf, strandDrafts } from "./drafts.js";
import { ask, complain, showNotice } from "./notice.js";
import { post, requestFor } from "./outbox.js";
import { noteFault } from "./remarks.js";
import { expectNews, follow } from "./stream.js";
import { checkLiveForms } from "./submit.js";
import { fingerLifted } from "./taps.js";
import { adoptPage, redraw } from "./view.js";

/** @typedef {import("./outbox.js").Letter} Letter */
/** @typedef {import("./courier.js").Answer} Answer */

/** While the next page is coming, the same button does nothing more. If it never comes, this page works again. */
const LONGEST_LEAVING_MS = 5000;
/** The statuses that blame what was sent, so that sending it again would be of no use. */
const WRONG_INPUT = [400, 422];

/**
 * @param {Letter} letter
 * @param {Answer} answer
 */
export async function receive(letter, answer) {
  const question = answer.page?.getElementById("question");
  if (question instanceof HTMLDialogElement) {
    // The outbox does not wait for the user to make up his mind.
    askToConfirm(letter, question);
    return;
  }

  const isAccepted = answer.status < 400;
  if (isAccepted && !letter.keepsDrafts) acceptDrafts(new URL(letter.page).pathname, letter.values);
  if (answer.movedTo && !letter.isResumed) {
    location.assign(answer.movedTo);
    await pause(LONGEST_LEAVING_MS);
    return;
  }

  // Such an answer is not of the page as it now is.
  const needsFreshPage = letter.isResumed || answer.status === ALREADY_DONE;
  const { page } = needsFreshPage ? await deliver(new URL(location.href)) : answer;
  await fingerLifted();
  redraw(() => {
    if (page) adoptPage(page);
    if (isAccepted) showAcceptance(letter, answer);
    else showRefusal(letter, answer);
  });
  if (isAccepted && !letter.isPost) history.replaceState(null, "", requestFor(letter)[0]);
  follow();
  if (letter.kind === "check") return;
  if (isAccepted) expectNews(letter.time);
  checkLiveForms();
}

/**
 * @param {Letter} letter
 * @param {HTMLDialogElement} question
 */
async function askToConfirm(letter, question) {
  if (await ask(question)) {
    const action = letter.action ?? letter.page;
    post({ ...letter, source: "", action, entries: [...letter.entries, ["confirmed", "1"]] });
  } else {
    redraw(() => strandDrafts(Object.keys(letter.values)));
  }
}

/**
 * @param {Letter} letter
 * @param {Answer} answer
 */
function showAcceptance(letter, answer) {
  if (letter.kind === "check") return;
  const notice = answer.page?.getElementById("notice");
  // An Undo is a button of the page that it came from.
  if (new URL(letter.page).pathname !== location.pathname) notice?.querySelector("form")?.remove();
  showNotice([...(notice?.childNodes ?? [])]);
}

/**
 * @param {Letter} letter
 * @param {Answer} answer
 */
function showRefusal(letter, answer) {
  const reason = reasonFor(answer);
  strandDrafts(Object.keys(letter.values));
  const field = fieldToBlame(letter, answer);
  if (!field) return complain(letter.isResumed ? `What you did before this page loaded was refused. ${reason}` : reason);
  noteFault(field, reason, !WRONG_INPUT.includes(answer.status));
  unfold(field);
  showNotice([]);
  // The remark is not there until the redrawing is over.
  requestAnimationFrame(() => {
    const remark = document.getElementById(field.getAttribute("aria-describedby") ?? "");
    remark?.scrollIntoView({ block: "nearest" });
  });
}

/**
 * The field that the server names, or else the only one that it can be.
 * @param {Letter} letter
 * @param {Answer} answer
 */
function fieldToBlame(letter, answer) {
  const fields = Object.keys(letter.values).flatMap((key) => findField(key) ?? []);
  const name = answer.page?.getElementById("notice")?.dataset.field;
  const named = fields.find((field) => field.name === name);
  if (named || letter.file) return named;
  if (letter.kind === "save") return fields.find((field) => draftOf(field));

  const typedIn = fields.filter((field) => field.tagName !== "SELECT" && !isTickBox(field));
  const isTheOnlyOne = typedIn.length === 1 && letter.values[keyOf(typedIn[0])] !== "";
  return isTheOnlyOne && WRONG_INPUT.includes(answer.status) ? typedIn[0] : undefined;
}
