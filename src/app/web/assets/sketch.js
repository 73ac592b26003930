// What the script itself draws over the map while something is being pointed at, and the line that says what it is.
import { theMap, viewport } from "./camera.js";

/** @typedef {import("./camera.js").Point} Point */

const SVG = "http://www.w3.org/2000/svg";

const layer = document.createElementNS(SVG, "svg");
const fromServer = document.createElementNS(SVG, "g");
const own = document.createElementNS(SVG, "g");
const caption = document.createElement("div");
const words = document.createElement("div");
const confirmation = document.createElement("button");

/** The query of the preview that is to be shown, or "" for none. */
let wanted = "";
let isAsking = false;
let hint = "";

layer.id = "sketch";
layer.ariaHidden = "true";
layer.append(fromServer, own);
caption.id = "caption";
words.role = "status";
Object.assign(confirmation, { type: "button", className: "primary", textContent: "Go here", hidden: true });
caption.append(words, confirmation);
for (const element of [layer, caption]) element.toggleAttribute("data-scripted");

/** @param {string} toolsHint What is said while there is nothing else to say. */
export function attach(toolsHint) {
  const port = viewport();
  if (port && layer.parentNode !== port) {
    port.append(layer);
    port.after(caption);
  }
  const isShowingHint = caption.className === "hinting" || words.textContent === "";
  hint = toolsHint;
  if (isShowingHint && words.textContent !== hint) say("");
}

/** @param {string} text With none, the hint is shown. */
export function say(text) {
  words.textContent = text || hint;
  caption.className = text ? "" : "hinting";
}

/** @param {(() => void) | null} action What the button beside the words does. With none, it is hidden. */
export function offer(action) {
  confirmation.onclick = action;
  confirmation.hidden = !action;
}

/**
 * @param {string} name
 * @param {string} className
 * @param {Record<string, number>} attributes
 */
function shape(name, className, attributes) {
  const element = document.createElementNS(SVG, name);
  element.setAttribute("class", className);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, String(value));
  return element;
}

/** @param {Point} at */
export const disc = (at) => shape("circle", "carried", { cx: at.x, cy: at.y, r: 2 });

/** @param {Point} at */
export const dot = (at) => shape("circle", "dot", { cx: at.x, cy: at.y, r: 0.7 });

/** @type {(from: Point, to: Point) => SVGElement} */
export const line = (from, to) => shape("line", "stroke", { x1: from.x, y1: from.y, x2: to.x, y2: to.y });

/** @type {(from: Point, to: Point) => SVGElement} */
export function box(from, to) {
  const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
  return shape("rect", "stroke", { x, y, width: Math.abs(to.x - from.x), height: Math.abs(to.y - from.y) });
}

/** @param {SVGElement[]} shapes */
export function draw(...shapes) {
  own.replaceChildren(...shapes);
}

export function wipe() {
  wanted = "";
  draw();
  fromServer.replaceChildren();
  offer(null);
  say("");
}

/**
 * Shows what the server says that a press would come to. One is asked for at a time, and only the latest is wanted.
 * @param {[string, string][]} entries
 */
export async function preview(entries) {
  const [address, query] = [theMap()?.dataset.preview, new URLSearchParams(entries).toString()];
  if (!address || query === wanted) return;
  wanted = query;
  if (isAsking) return;
  isAsking = true;
  for (let asked = ""; wanted && asked !== wanted; ) {
    asked = wanted;
    const answer = await fetch(`${address}?${asked}`).then((it) => (it.ok ? it.text() : "")).catch(() => "");
    if (wanted) show(answer);
  }
  isAsking = false;
}

/** @param {string} html A drawing and a paragraph, either of which may be missing. */
function show(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const paragraph = template.content.querySelector("p");
  fromServer.replaceChildren(...(template.content.querySelector("svg")?.childNodes ?? []));
  if (!paragraph) return;
  words.replaceChildren(paragraph);
  caption.className = "";
  confirmation.hidden = !confirmation.onclick || paragraph.matches(".bad");
}
