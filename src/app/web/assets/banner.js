// The strip at the head of the page that tells of trouble in reaching the server.

/** @typedef {"request" | "stream"} Source */

/** The server has the request, so nothing is wrong. */
export const WORKING = "The server is still working on that…";

/** @type {Record<Source, string>} */
const troubles = { request: "", stream: "" };

/**
 * @param {Source} source
 * @param {string} text Empty once the trouble is over.
 */
export function setBanner(source, text) {
  troubles[source] = text;
  // What the user has just done matters more to him than the state of the stream.
  const shown = troubles.request || troubles.stream;
  const banner = document.getElementById("banner");
  banner?.classList.toggle("calm", shown === WORKING);
  if (banner && banner.textContent !== shown) banner.textContent = shown;
}
