// Keeps the page's live region, the one with `data-stream`, up to date.
import { setBanner } from "./banner.js";
import { isFinal, pageIn, pause, reasonFor } from "./courier.js";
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

const OUT_OF_TOUCH = "Out of touch with the server, so this page may be out of date. Trying again…";

/** @type {{ url: string, stop: AbortController } | undefined} */
let following;
/** @type {string | undefined} A stream that has said all that it has to. */
let finished;
let lastMessageAt = 0;
let onNextMessage = () => {};

export function watchStream() {
  document.addEventListener("visibilitychange", follow);
  addEventListener("online", followAfresh);
  follow();
}

/** Follows the stream that the page now names. A hidden tab lets it go, since a phone's would die asleep anyway. */
export function follow() {
  const url = document.querySelector("[data-stream]")?.getAttribute("data-stream");
  const wanted = url && url !== finished && !document.hidden ? url : undefined;
  if (following?.url === wanted) return;
  following?.stop.abort();
  following = wanted ? { url: wanted, stop: new AbortController() } : undefined;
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
    if (answer?.status === 200) hasHeard = await listen(events, url, stop);
    if (stop.aborted) return;
    if (answer && isFinal(answer)) return setBanner("stream", reasonFor(answer));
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

/** @type {string | undefined} The latest message, while it waits for a finger to lift. */
let unshown;

/** @param {string} html */
async function show(html) {
  lastMessageAt = Date.now();
  unshown = html;
  await fingerLifted();
  const latest = unshown;
  unshown = undefined;
  if (latest !== undefined) redraw(() => adoptStreamed(latest));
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
