// Tells the user that it is his turn, that the GM is showing something, or that someone has spoken.
// It also keeps whoever is acting, and his target, in view.
import { isDisplayed, isField } from "./controls.js";
import { tell } from "./notice.js";
import { prefers } from "./preferences.js";
import { bringToFront } from "./tabs.js";
import { afterRedraw } from "./view.js";

const IN_TITLE = "▶ Your turn · ";
/** One who has only just tapped is looking at the screen already. */
const ATTENTIVE_MS = 2000;
const CHIME_HZ = [660, 990];
const NOTE_SECONDS = 0.16;
const BUZZ_MS = [120, 60, 120];

/** @type {Map<string, string | undefined>} What each watched attribute last held. */
const seen = new Map();
let touchedAt = -Infinity;
/** @type {AudioContext | undefined} */
let audio;

export function watchAlerts() {
  afterRedraw(look);
  for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (touchedAt = performance.now()));
  // A browser makes a sound only once the user has tapped something.
  addEventListener("click", ({ target }) => {
    if (prefers("chime")) void (audio ??= new AudioContext()).resume();
    if (target instanceof Element && target.closest("[data-preference=chime]")) chime();
    if (target instanceof Element && target.closest("[data-tab=log]")) document.body.classList.remove("has-talk");
  });
}

/**
 * Whether something is there with a value that it did not have at the last look.
 * @param {string} name
 * @param {string | null | undefined} value
 */
function isNew(name, value) {
  const isFirstLook = !seen.has(name);
  const before = seen.get(name);
  seen.set(name, value ?? undefined);
  return !isFirstLook && Boolean(value) && value !== before;
}

function look() {
  const call = document.querySelector("[data-call]")?.getAttribute("data-call");
  const plainTitle = document.title.replace(IN_TITLE, "");
  document.title = call ? IN_TITLE + plainTitle : plainTitle;

  const isCalled = isNew("call", call);
  const isShown = isNew("handout", document.querySelector("[data-shown-to-all]")?.getAttribute("data-shown-to-all"));
  const prompt = document.getElementById("prompt");
  // Someone who has the map in front of him can declare on that.
  const needsPrompt = isCalled && !isDisplayed(document.querySelector("[data-answers]"));
  if ((needsPrompt || isShown) && prompt && !isTyping()) bringToFront(prompt);
  if (isShown && !isCalled) document.getElementById("handout")?.scrollIntoView({ block: "nearest" });
  if (isCalled && performance.now() - touchedAt > ATTENTIVE_MS) {
    chime();
    buzz();
  }

  const hint = document.getElementById("hint");
  if (isNew("hint", hint?.id)) hint?.scrollIntoView({ block: "center" });
  followTheTurn();
  lookForTalk();
}

function followTheTurn() {
  const acting = document.querySelector(".fighter.now");
  // A list is not moved from under the pointer.
  if (isNew("acting", acting?.id) && !acting?.closest("#fighters:hover")) acting?.scrollIntoView({ block: "nearest" });

  const target = document.querySelector(".target[aria-pressed=true]");
  const row = target?.parentElement;
  if (!isNew("target", target?.id) || !target || !row) return;
  const overhang = target.getBoundingClientRect().right - row.getBoundingClientRect().right;
  if (overhang > 0) row.scrollBy(overhang, 0);
}

function lookForTalk() {
  const last = [...document.querySelectorAll("#entries .talk")].at(-1);
  if (!isNew("talk", last?.id) || isDisplayed(document.getElementById("log"))) return;
  document.body.classList.add("has-talk");
  if (last?.matches(".secret")) tell(last.querySelector(".line")?.textContent ?? "");
}

/** He is not taken from the middle of a sentence. The bar still tells him. */
function isTyping() {
  const field = document.activeElement;
  return isField(field) && ["text", "textarea"].includes(field.type) && field.value !== "" && !field.closest("#prompt");
}

/** A browser lets a page buzz only once the user has touched it. */
function buzz() {
  // eslint-disable-next-line oldest/script -- No iPhone lets a page buzz, and there is no other way.
  if (prefers("vibrate") && touchedAt > 0) navigator.vibrate?.(BUZZ_MS);
}

function chime() {
  if (!audio || !prefers("chime")) return;
  for (const [place, frequency] of CHIME_HZ.entries()) {
    const start = audio.currentTime + place * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + 3 * NOTE_SECONDS);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 3 * NOTE_SECONDS);
  }
}
