// Keeps the page's live region, the one with `data-stream`, up to date.
import { setBanner } from "./banner.js";
import { isFinal, pageIn, pause, reasonFor } from "./courier.js";
import { checkLiveForms } from "./submit.js";
import { fingerLifted } from "./taps.js";
import { adoptStreamed, redraw } from "./view.js";

/** @typedef {(name: "message" | "alive" | "done" | "lost", data?: string) => void} Listener */
/** @typedef {(url: string, listener: Listener) => { close(): void }} Line A way of carrying a stream. */

/** A new line that says nothing for this long is given up. */
const CONNECTING_MS = 4000;
/** The server speaks every five seconds, so a line that is silent for this long is dead. */
const SILENCE_MS = 12_000;
/** What the user has done should show by then. */
const EXPECTED_MS = 800;
const JUST_NOW_MS = 250;
const PAUSE_MS = 1000;
/** The GM may let a player in again, or open a table that he has closed. */
const MAY_BE_UNDONE = [401, 403, 404];
const PAUSE_WHEN_SHUT_OUT_MS = 3000;

const OUT_OF_TOUCH = "Out of touch with the server, so this page may be out of date. Trying again…";

/** @type {{ url: string, stop: AbortController } | undefined} */
let following;
/** @type {string | undefined} A stream that has said all that it has to. */
let finished;
/** Without them, each tab that listens takes one of the six connections that a browser has to a server. */
let hasSockets = true;
let lastMessageAt = 0;
let onNextMessage = () => {};

export function watchStream() {
  // A phone's line may have died while it slept.
  document.addEventListener("visibilitychange", () => (document.hidden ? follow() : followAfresh()));
  addEventListener("online", followAfresh);
  follow();
}

/** Follows the stream that the page now names. A hidden tab lets it go, unless it has to tell of the user's turn. */
export function follow() {
  const url = document.querySelector("[data-stream]")?.getAttribute("data-stream");
  // A region that has gone comes back empty, so its stream has to say it all again.
  if (!url) finished = undefined;
  const isWatched = !document.hidden || (hasSockets && document.querySelector("[data-alerts]"));
  const wanted = url && url !== finished && isWatched ? url : undefined;
  if (following?.url === wanted) return;
  following?.stop.abort();
  following = wanted ? { url: wanted, stop: new AbortController() } : undefined;
  // What an earlier stream has shown is marked until this one draws over it.
  if (following) document.querySelector("[data-dims] > *")?.classList.add("stale");
  if (following) keepListening(following.url, following.stop.signal);
  else setBanner("stream", "");
}

function followAfresh() {
  following?.stop.abort();
  following = undefined;
  follow();
}

/** Waits for the stream to show what the user has just done. A line can die without a word, so it tries a new one. */
export async function awaitNews() {
  // The stream may have been quicker than the answer.
  if (!following || Date.now() - lastMessageAt < JUST_NOW_MS) return;
  if (await hasMessageWithin(EXPECTED_MS)) return;
  followAfresh();
  await hasMessageWithin(CONNECTING_MS);
}

/**
 * @param {number} milliseconds
 * @returns {Promise<boolean>}
 */
function hasMessageWithin(milliseconds) {
  return new Promise((resolve) => {
    onNextMessage = () => resolve(true);
    setTimeout(resolve, milliseconds, false);
  });
}

/**
 * @param {string} url
 * @param {AbortSignal} stop
 */
async function keepListening(url, stop) {
  while (!stop.aborted && url !== finished) {
    let hasHeard = await listen(socket, url, stop);
    const answer = hasHeard || stop.aborted ? undefined : await inquire(url).catch(() => undefined);
    // The server is there and willing, so it is some proxy that does not pass WebSockets.
    if (hasHeard || answer?.status === 200) hasSockets = hasHeard;
    if (answer?.status === 200) hasHeard = await listen(events, url, stop);
    if (stop.aborted) return;
    if (answer && isFinal(answer)) {
      setBanner("stream", reasonFor(answer));
      if (!MAY_BE_UNDONE.includes(answer.status)) return;
      await pause(PAUSE_WHEN_SHUT_OUT_MS);
      continue;
    }
    if (!hasHeard) setBanner("stream", OUT_OF_TOUCH);
    await pause(hasHeard ? PAUSE_MS / 4 : PAUSE_MS);
  }
}

/**
 * Asks for a stream in the plain way, since a WebSocket does not tell why it was refused.
 * @param {string} url
 * @returns {Promise<import("./courier.js").Answer>}
 */
async function inquire(url) {
  const response = await fetch(url, { signal: AbortSignal.timeout(CONNECTING_MS) });
  if (!response.ok) return { status: response.status, page: pageIn(await response.text()) };
  await response.body?.cancel();
  return { status: response.status };
}

/**
 * Shows what comes down one line, until it ends.
 * @param {Line} open
 * @param {string} url
 * @param {AbortSignal} stop
 * @returns {Promise<boolean>} Whether anything came.
 */
function listen(open, url, stop) {
  if (stop.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    let hasHeard = false;
    let watchdog = setTimeout(end, CONNECTING_MS);
    const line = open(url, (name, data = "") => {
      if (name === "lost") return end();
      hasHeard = true;
      setBanner("stream", "");
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENCE_MS);
      if (name === "message") show(data);
      if (name === "done") finished = url;
      if (name === "done") end();
    });
    stop.addEventListener("abort", end);

    function end() {
      stop.removeEventListener("abort", end);
      clearTimeout(watchdog);
      line.close();
      resolve(hasHeard);
    }
  });
}

/** @type {string[]} The messages that wait for a finger to lift. Each builds on the one before, so none is skipped. */
const unshown = [];

/** @param {string} html */
async function show(html) {
  lastMessageAt = Date.now();
  unshown.push(html);
  await fingerLifted();
  const messages = unshown.splice(0);
  if (messages.length > 0) redraw(() => messages.forEach(adoptStreamed));
  // The stream draws a form without what has been chosen in it.
  if (document.querySelector("[data-revised]")) checkLiveForms();
  onNextMessage();
}

/** @type {Line} */
function socket(url, listener) {
  const line = new WebSocket(location.origin.replace("http", "ws") + url);
  line.addEventListener("open", () => listener("alive"));
  line.addEventListener("close", () => listener("lost"));
  line.addEventListener("message", ({ data }) => {
    const endOfName = data.indexOf("\n");
    listener(data.slice(0, endOfName), data.slice(endOfName + 1));
  });
  return line;
}

/** @type {Line} */
function events(url, listener) {
  const line = new EventSource(url);
  line.addEventListener("error", () => listener("lost"));
  for (const name of /** @type {const} */ (["message", "alive", "done"])) {
    line.addEventListener(name, ({ data }) => listener(name, data));
  }
  return line;
}
