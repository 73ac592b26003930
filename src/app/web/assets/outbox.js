// The submissions that have yet to be answered. They go one at a time, so that each names the revision that the last
// one made, and they outlast a reload or a move to another page.
import { isOnPage } from "./controls.js";
import { deliver } from "./courier.js";
import { complain } from "./notice.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Submission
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
 * @typedef {object} Postmark
 * @property {string} id
 * @property {number} time
 * @property {string} page The address of the page that it came from.
 * @property {string} revision Of that page.
 * @property {"waiting" | "sent" | "answered"} state
 * @property {boolean} [isResumed] An earlier page left it unanswered.
 */

/** @typedef {Submission & Postmark} Letter */
/** @typedef {(letter: Letter, answer: import("./courier.js").Answer) => Promise<void>} Receiver */

const STORAGE_KEY = "novus-outbox";
/** By then the game has moved on, and the user would be surprised to see it done. */
const LONGEST_KEPT_MS = 12 * 60 * 60 * 1000;

/** @type {Letter[]} */
const letters = [];
/** @type {Receiver} */
let receive;

/**
 * Sends whatever an earlier page of this tab left unanswered.
 * @param {Receiver} receiver It is given each answer, and the next letter waits until it has finished.
 */
export function openOutbox(receiver) {
  receive = receiver;
  /** @type {Letter[]} */
  const left = recall("sessionStorage", STORAGE_KEY) ?? [];
  const recent = left.filter(({ time }) => Date.now() - time < LONGEST_KEPT_MS);
  if (recent.length < left.length) complain("Something that you did here earlier may not have reached the server.");
  letters.push(...recent.map((letter) => ({ ...letter, isResumed: true })));
  remember();
  if (letters.length > 0) sendAll();
}

/**
 * Adds a submission, unless the same one is still on its way.
 * @param {Submission} submission
 */
export function post(submission) {
  const earlier = letters.findLast(({ source, kind }) => source === submission.source && kind === submission.kind);
  if (earlier && isSame(earlier, submission)) return;
  // Of a field's values, only the latest matters.
  if (earlier?.state === "waiting" && earlier.kind !== "press") letters.splice(letters.indexOf(earlier), 1);

  const id = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const isIdle = letters.length === 0;
  letters.push({ ...submission, ...present(), id, time: Date.now(), state: "waiting", isResumed: false });
  remember();
  if (isIdle) sendAll();
}

/**
 * @param {Submission} one
 * @param {Submission} other
 */
function isSame(one, other) {
  return JSON.stringify(one.entries) === JSON.stringify(other.entries);
}

function present() {
  return { page: location.href, revision: document.querySelector("main")?.dataset.revision ?? "" };
}

/** A file cannot be stored, and a check is of no use to another page. */
function remember() {
  const lasting = letters.filter(({ kind, file, state }) => kind !== "check" && !file && state !== "answered");
  keep("sessionStorage", STORAGE_KEY, lasting.length > 0 ? lasting : undefined);
}

async function sendAll() {
  document.body.classList.add("busy");
  for (let letter = letters[0]; letter; letter = letters[0]) {
    // Whatever goes wrong with one letter, those behind it must still go.
    await send(letter).catch(reportError);
    letters.shift();
    remember();
  }
  document.body.classList.remove("busy");
}

/** @param {Letter} letter */
async function send(letter) {
  if (!letter.isResumed) {
    // An earlier letter may have taken this one's row away, and it must not fall on the row that took its place.
    if (letter.source && !isOnPage(letter.source)) {
      if (letter.kind !== "check") complain("The page changed before your last tap could be sent, so it was not done.");
      return;
    }
    Object.assign(letter, present());
  }
  letter.state = "sent";
  remember();
  const answer = await deliver(...requestFor(letter));
  letter.state = "answered";
  remember();
  await receive(letter, answer);
}

/**
 * @param {Letter} letter
 * @returns {[URL, Blob?]}
 */
export function requestFor(letter) {
  const url = new URL(letter.action ?? letter.page, letter.page);
  const fields = new URLSearchParams(letter.entries);
  if (letter.isPost) fields.set("revision", letter.revision);
  if (letter.kind !== "check") fields.set("request", letter.id);
  if (letter.isPost && !letter.file) {
    return [url, new Blob([fields.toString()], { type: "application/x-www-form-urlencoded" })];
  }
  url.search = fields.toString();
  return [url, letter.file];
}
