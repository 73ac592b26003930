// The submissions that have yet to be answered. They go one at a time and in order, and they outlast a reload or a
// move to another page.
import { isOnPage } from "./controls.js";
import { deliver } from "./courier.js";
import { noteSending } from "./drafts.js";
import { complain, tell } from "./notice.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Contents What a form sends.
 * @property {"press" | "save" | "check"} kind By a button, by a field that saves itself, or only to be shown something.
 * @property {string} source The key of the button or field that it came from.
 * @property {boolean} isPost
 * @property {string | null} action Where it goes, if not to its own page.
 * @property {[string, string][]} entries
 * @property {File} [file]
 * @property {Record<string, string>} values What its fields held, by their keys.
 * @property {boolean} keepsDrafts
 */

/**
 * @typedef {object} Tracking
 * @property {string} id
 * @property {number} time
 * @property {string} page The address of the page that it came from.
 * @property {string} revision What that page showed, and so what the user has seen.
 * @property {"waiting" | "sent" | "answered"} state
 * @property {boolean} [isResumed] An earlier page left it unanswered.
 */

/** @typedef {Contents & Tracking} Submission */
/** @typedef {(submission: Submission, answer: import("./courier.js").Answer) => Promise<void>} Receiver */

const STORAGE_KEY = "novus-outbox";
/** By then the game has moved on, and the user would be surprised to see it done. */
const LONGEST_KEPT_MS = 12 * 60 * 60 * 1000;
/** Someone who taps again after so long thinks that the first tap was missed. */
const OVERDUE_MS = 500;

const OVERTAKEN = "What you did first has changed the page, so what you did after it was not done.";

/** @type {Submission[]} */
const queue = [];
/** @type {Receiver} */
let receive;

/**
 * Sends whatever an earlier page of this tab left unanswered.
 * @param {Receiver} receiver It is given each answer, and the next submission waits until it has finished.
 */
export function openOutbox(receiver) {
  receive = receiver;
  /** @type {Submission[]} */
  const left = recall("sessionStorage", STORAGE_KEY) ?? [];
  const recent = left.filter(({ time }) => Date.now() - time < LONGEST_KEPT_MS);
  if (recent.length < left.length) complain("Something that you did here earlier may not have reached the server.");
  queue.push(...recent.map((submission) => ({ ...submission, isResumed: true })));
  remember();
  if (queue.length > 0) sendAll();
}

/**
 * Adds a submission, unless the same one is still on its way.
 * @param {Contents} contents
 */
export function post(contents) {
  const earlier = queue.findLast(({ source, kind }) => source === contents.source && kind === contents.kind);
  if (earlier && isSame(earlier, contents)) {
    const isOverdue = earlier.state !== "answered" && Date.now() - earlier.time > OVERDUE_MS;
    if (isOverdue && contents.kind === "press") tell("That is still being sent, and will be done once.");
    return;
  }
  // Of a field's values, only the latest matters.
  if (earlier?.state === "waiting" && earlier.kind !== "press") queue.splice(queue.indexOf(earlier), 1);

  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const isIdle = queue.length === 0;
  const [page, revision] = [location.href, revisionOf(document)];
  queue.push({ ...contents, id, time: Date.now(), page, revision, state: "waiting", isResumed: false });
  remember();
  if (isIdle) sendAll();
}

/** Fetches the page as it now is, in its turn. */
export function reloadContent() {
  const entries = [...new URLSearchParams(location.search)];
  post({ kind: "check", source: "", isPost: false, action: null, entries, values: {}, keepsDrafts: true });
}

/**
 * @param {Contents} one
 * @param {Contents} other
 */
function isSame(one, other) {
  return JSON.stringify(one.entries) === JSON.stringify(other.entries);
}

/** @param {Document | undefined} page */
function revisionOf(page) {
  return page?.querySelector("main")?.dataset.revision ?? "";
}

/**
 * Lets what is waiting build on a change of the user's own. After anyone else's, the server must see the old revision.
 * @param {Submission} answered
 * @param {import("./courier.js").Answer} answer
 */
function passOnRevision(answered, answer) {
  const [seen, made] = [answered.revision, revisionOf(answer.page)];
  const isOwnChange = answer.status < 400 && answered.kind !== "check" && Number(made) === Number(seen) + 1;
  if (!isOwnChange) return;
  const path = new URL(answered.page).pathname;
  for (const waiting of queue) {
    if (waiting.revision === seen && new URL(waiting.page).pathname === path) waiting.revision = made;
  }
}

/** A file cannot be stored, and a check is of no use to another page. */
function remember() {
  const lasting = queue.filter(({ kind, file, state }) => kind !== "check" && !file && state !== "answered");
  keep("sessionStorage", STORAGE_KEY, lasting.length > 0 ? lasting : undefined);
}

async function sendAll() {
  document.body.classList.add("busy");
  for (let submission = queue[0]; submission; submission = queue[0]) {
    // Whatever goes wrong with one submission, those behind it must still go.
    await send(submission).catch(reportError);
    queue.shift();
    remember();
  }
  document.body.classList.remove("busy");
}

/** @param {Submission} submission */
async function send(submission) {
  if (!submission.isResumed) {
    // An earlier submission may have taken this one's row away, and it must not fall on the row that took its place.
    if (submission.source && !isOnPage(submission.source)) {
      if (submission.kind !== "check") complain(OVERTAKEN);
      return;
    }
    // An earlier one may have changed the address, as "Roll against" does.
    submission.page = location.href;
  }
  submission.state = "sent";
  if (submission.kind === "save") noteSending(submission.page, submission.values, submission.id);
  remember();
  const answer = await deliver(...requestFor(submission));
  submission.state = "answered";
  remember();
  await receive(submission, answer);
  passOnRevision(submission, answer);
}

/**
 * @param {Submission} submission
 * @returns {[URL, Blob?]}
 */
export function requestFor(submission) {
  const url = new URL(submission.action ?? submission.page, submission.page);
  const fields = new URLSearchParams(submission.entries);
  if (submission.isPost) fields.set("revision", submission.revision);
  if (submission.kind !== "check") fields.set("request", submission.id);
  if (submission.isPost && !submission.file) {
    return [url, new Blob([fields.toString()], { type: "application/x-www-form-urlencoded" })];
  }
  const campaign = url.searchParams.get("campaign");
  if (campaign) fields.set("campaign", campaign);
  url.search = fields.toString();
  return [url, submission.file];
}
