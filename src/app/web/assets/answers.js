// Shows what came of a submission.
import { fieldsIn, findField, isTickBox, keyOf, unfold } from "./controls.js";
import { ALREADY_DONE, deliver, pause, reasonFor } from "./courier.js";
import { acceptDrafts, draftOf, strandDrafts } from "./drafts.js";
import { ask, complain, showNotice } from "./notice.js";
import { post, requestFor } from "./outbox.js";
import { noteFault } from "./remarks.js";
import { awaitNews, follow } from "./stream.js";
import { checkLiveForms } from "./submit.js";
import { openTabOf } from "./tabs.js";
import { fingerLifted } from "./taps.js";
import { adoptPage, redraw } from "./view.js";

/** @typedef {import("./outbox.js").Submission} Submission */
/** @typedef {import("./courier.js").Answer} Answer */

/** While the next page is coming, the same button does nothing more. If it never comes, this page works again. */
const LONGEST_LEAVING_MS = 5000;
/** The statuses that blame what was sent, so that sending it again would be of no use. */
const WRONG_INPUT = [400, 422];

/**
 * @param {Submission} submission
 * @param {Answer} answer
 */
export async function receive(submission, answer) {
  const question = answer.page?.getElementById("question");
  if (question instanceof HTMLDialogElement) {
    // The outbox does not wait for the user to make up his mind.
    askToConfirm(submission, question);
    return;
  }

  const isAccepted = answer.status < 400;
  if (isAccepted && !submission.keepsDrafts) acceptDrafts(new URL(submission.page).pathname, submission.values);
  if (answer.movedTo && !submission.isResumed) {
    location.assign(answer.movedTo);
    await pause(LONGEST_LEAVING_MS);
    return;
  }

  // Such an answer is not of the page as it now is.
  const needsFreshPage = submission.isResumed || answer.status === ALREADY_DONE;
  const { page } = needsFreshPage ? await deliver(new URL(location.href)) : answer;
  const isShownByStream = isAccepted && !page?.querySelector("main");
  const hasFields = Object.keys(submission.values).length > 0;
  await fingerLifted();
  const before = new Set(submission.kind === "check" ? fieldsIn(document).map(keyOf) : []);
  if (isShownByStream && !hasFields && !page?.querySelector("#notice button")) {
    // There is nothing else to draw, and the stream's message would have to wait for it.
    showAcceptance(submission, answer);
  } else {
    redraw(() => {
      if (page) adoptPage(page);
      if (isAccepted) showAcceptance(submission, answer);
      else showRefusal(submission, answer);
    });
  }
  if (isAccepted && !submission.isPost) history.replaceState(null, "", requestFor(submission)[0]);
  follow();
  if (submission.kind === "check") {
    // A check may draw rows that were typed in before a reload, and it has not seen what they hold.
    if (fieldsIn(document).some((field) => !before.has(keyOf(field)) && draftOf(field))) checkLiveForms();
    return;
  }
  checkLiveForms();
  // Until the user can see what he did, a second tap is only a repeat of it.
  if (isShownByStream) await awaitNews();
}

/**
 * @param {Submission} submission
 * @param {HTMLDialogElement} question
 */
async function askToConfirm(submission, question) {
  if (await ask(question)) {
    const action = submission.action ?? submission.page;
    post({ ...submission, source: "", action, entries: [...submission.entries, ["confirmed", "1"]] });
  } else {
    redraw(() => strandDrafts(Object.keys(submission.values)));
  }
}

/**
 * @param {Submission} submission
 * @param {Answer} answer
 */
function showAcceptance(submission, answer) {
  if (submission.kind === "check") return;
  const notice = answer.page?.getElementById("notice");
  // An Undo is a button of the page that it came from.
  if (new URL(submission.page).pathname !== location.pathname) notice?.querySelector("form")?.remove();
  showNotice([...(notice?.childNodes ?? [])]);
}

/**
 * @param {Submission} submission
 * @param {Answer} answer
 */
function showRefusal(submission, answer) {
  const reason = reasonFor(answer);
  strandDrafts(Object.keys(submission.values));
  const field = fieldToBlame(submission, answer);
  if (!field) {
    complain(submission.isResumed ? `What you did before this page loaded was refused. ${reason}` : reason);
    return;
  }
  noteFault(field, reason, !WRONG_INPUT.includes(answer.status));
  unfold(field);
  openTabOf(field);
  showNotice([]);
  // The remark is not there until the redrawing is over.
  requestAnimationFrame(() => {
    const remark = document.getElementById(field.getAttribute("aria-describedby") ?? "");
    remark?.scrollIntoView({ block: "nearest" });
  });
}

/**
 * The field that the server names, or else the only one that it can be.
 * @param {Submission} submission
 * @param {Answer} answer
 */
function fieldToBlame(submission, answer) {
  const fields = Object.keys(submission.values).flatMap((key) => findField(key) ?? []);
  const name = answer.page?.getElementById("notice")?.dataset.field;
  const named = fields.find((field) => field.name === name);
  if (named || submission.file) return named;
  if (submission.kind === "save") return fields.find((field) => draftOf(field));

  const typedIn = fields.filter((field) => field.tagName !== "SELECT" && !isTickBox(field));
  const isTheOnlyOne = typedIn.length === 1 && submission.values[keyOf(typedIn[0])] !== "";
  return isTheOnlyOne && WRONG_INPUT.includes(answer.status) ? typedIn[0] : undefined;
}
