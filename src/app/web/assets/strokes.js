// Takes back the changes to a map that is being drawn, one after another. The server offers an Undo for the last alone.
import { send } from "./gestures.js";
import { say } from "./sketch.js";
import { afterRedraw } from "./view.js";

const MOST_KEPT = 50;
const OFFERED_UNDO = "body:has(#editor) #notice button[value^='put-back|']";

/** @type {string[]} The scene as it was before each change. */
let earlier = [];
/** The scene, and its revision after the last change that was made here. */
let last = { page: "", revision: 0 };

export function watchStrokes() {
  afterRedraw(noteChange);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.closest("[data-undo-stroke]")) undo();
    else if (target.closest(OFFERED_UNDO)) takeLast();
  });
  document.addEventListener("keydown", (event) => {
    const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z" && !event.shiftKey;
    if (!isUndo || !document.getElementById("editor") || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    undo();
  });
}

function noteChange() {
  const offered = document.querySelector(OFFERED_UNDO);
  if (!(offered instanceof HTMLButtonElement) || !offered.form) return;
  const [page, revision] = [location.pathname, Number(offered.value.split("|")[1])];
  if (page === last.page && revision <= last.revision) return;
  // Going back past someone else's change would lose it.
  if (page !== last.page || revision !== last.revision + 1) earlier = [];
  earlier = [...earlier, String(new FormData(offered.form).get("text"))].slice(-MOST_KEPT);
  last = { page, revision };
}

function takeLast() {
  last.revision += 1;
  return earlier.pop() ?? "";
}

function undo() {
  noteChange();
  if (earlier.length === 0 || last.page !== location.pathname) return say("There is nothing more to undo.");
  send([["do", `put-back|${last.revision}`], ["text", takeLast()]]);
}
