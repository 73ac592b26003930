// Gets one request answered, sending it again for as long as it takes. Its id makes the server do it only once.
import { WORKING, setBanner } from "./banner.js";

/**
 * @typedef {object} Answer
 * @property {number} status
 * @property {Document} [page] Left out unless novus itself sent one.
 * @property {string} [movedTo]
 */

/** The server has the request, and has not finished it. */
const STILL_WORKING = 202;
/** The server did the request earlier, and no longer has its answer. */
export const ALREADY_DONE = 205;
/** This is not from any server: the file to be sent has been moved or changed since it was chosen. */
const FILE_GONE = 410;
/** How a proxy, or a server that is stopping, says to try again. */
const TRY_AGAIN = [408, 429, 502, 503, 504];

/** How long each try may take. The later ones take longer, so that a slow line is not given up on for ever. */
const PATIENCE_MS = [3000, 3000, 5000, 10_000];
/** A body gets more time, as if the line were no faster than this. */
const SLOWEST_BYTES_PER_MS = 50;
const PAUSE_MS = 1000;
/** A browser finishes sending so much of a form, though of no file, even after its page has closed. */
const LARGEST_KEPT_ALIVE = 30_000;

const NO_ANSWER = "No answer from the server. Keep this page open: what you did will be sent again, and done once.";
const SENDING = "Still sending that. Keep this page open…";

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * @param {URL} url
 * @param {Blob} [body] With none, the request is a GET.
 * @returns {Promise<Answer>}
 */
export async function deliver(url, body) {
  const allowance = Math.round((body?.size ?? 0) / SLOWEST_BYTES_PER_MS);
  const isLarge = allowance > PAUSE_MS;
  const slowUpload = isLarge ? setTimeout(setBanner, PATIENCE_MS[0], "request", SENDING) : undefined;
  for (let tries = 0; ; tries++) {
    const started = Date.now();
    const patience = PATIENCE_MS[Math.min(tries, PATIENCE_MS.length - 1)] + allowance;
    let answer = await attempt(url, body, patience).catch(() => undefined);
    clearTimeout(slowUpload);
    if (!answer && body instanceof File && !(await isReadable(body))) answer = { status: FILE_GONE };
    if (answer && isFinal(answer)) {
      setBanner("request", "");
      return answer;
    }
    setBanner("request", answer?.status === STILL_WORKING ? WORKING : NO_ANSWER);
    await pause(started + PAUSE_MS - Date.now());
  }
}

/**
 * @param {URL} url
 * @param {Blob | undefined} body
 * @param {number} patience
 * @returns {Promise<Answer>}
 */
async function attempt(url, body, patience) {
  const keepalive = body && !(body instanceof File) && body.size < LARGEST_KEPT_ALIVE;
  const signal = AbortSignal.timeout(patience);
  const response = await fetch(url, { method: body ? "POST" : "GET", body, keepalive, signal });
  const page = pageIn(await response.text());
  return { status: response.status, page, movedTo: response.redirected ? response.url : undefined };
}

/** @param {File} file */
function isReadable(file) {
  return file.slice(0, 1).arrayBuffer().then(() => true, () => false);
}

/**
 * The page in a response's text, if novus drew it and not some proxy.
 * @param {string} text
 */
export function pageIn(text) {
  const page = new DOMParser().parseFromString(text, "text/html");
  return page.getElementById("notice") ? page : undefined;
}

/** @param {Answer} answer */
export function isFinal({ status, page }) {
  if (TRY_AGAIN.includes(status)) return false;
  const isRefusedByProxy = status >= 400 && status < 500;
  return Boolean(page) || status === ALREADY_DONE || isRefusedByProxy;
}

/**
 * Why a request was refused, in words for the user.
 * @param {Answer} answer
 */
export function reasonFor({ status, page }) {
  const own = page?.getElementById("notice")?.textContent;
  if (own) return own;
  if (status === FILE_GONE) return "That file cannot be read now; choose it again.";
  if (status === 413) return "That is too large for the proxy in front of novus.";
  return `The proxy in front of novus refused that, with the status ${status}.`;
}
