// What a submission came to, shown over the foot of the page, and any question that it raised.
import { holdOff } from "./taps.js";

const SHOWN_AT_A_TABLE_MS = 10_000;

/** @type {number | undefined} */
let fading;

export function watchNotice() {
  // A page that tells of a failure says the same in its own text.
  if (document.querySelector("main.failure")) showNotice([]);
  document.addEventListener("keydown", ({ key }) => key === "Escape" && showNotice([]));
  document.addEventListener("click", ({ target }) => {
    const isOnNotice = target instanceof Element && target.closest("#notice") && !target.closest("form");
    if (isOnNotice && !getSelection()?.toString()) showNotice([]);
  });
}

/**
 * @param {(Node | string)[]} content
 * @param {boolean} [isBad]
 */
export function showNotice(content, isBad = false) {
  const notice = document.getElementById("notice");
  notice?.classList.toggle("bad", isBad);
  notice?.replaceChildren(...content);
  clearTimeout(fading);
  if (content.length === 0) return;
  // At a table it would hide the next prompt. One that offers something, or is long, waits to be closed.
  const isPassing = document.getElementById("table") && !notice?.querySelector("button, a, pre");
  if (isPassing) fading = setTimeout(showNotice, SHOWN_AT_A_TABLE_MS, []);
  const close = Object.assign(document.createElement("button"), { className: "close", textContent: "✕" });
  close.setAttribute("aria-label", "Close this notice");
  notice?.append(close);
}

/** @param {string} text */
export function complain(text) {
  showNotice([line(text)], true);
}

/** @param {string} text */
export function tell(text) {
  showNotice([line(text)]);
}

/**
 * Tells that something has gone which the browser alone can bring back.
 * @param {string} text
 * @param {() => void} undo
 */
export function offerUndo(text, undo) {
  const button = Object.assign(document.createElement("button"), { textContent: "Undo", onclick: undo });
  showNotice([line(text), button]);
}

/** @param {string} text */
function line(text) {
  return Object.assign(document.createElement("div"), { textContent: text });
}

/**
 * Puts a question from the server to the user. Escape is a no.
 * @param {HTMLDialogElement} question
 * @returns {Promise<boolean>}
 */
export function ask(question) {
  document.body.append(question);
  question.showModal();
  // It opens above everything, and so above what would take the second half of a double tap.
  holdOff(question);
  return new Promise((resolve) => {
    question.addEventListener("close", () => {
      question.remove();
      resolve(question.returnValue === "yes");
    });
  });
}
