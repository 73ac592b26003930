// Listens to fingers, the mouse and the keyboard on the map, and gives what they do to the camera or to the chosen tool.
import { bringIntoView, inFeet, inPixels, pan, pointsIn, refresh, showAll, theMap, viewport, written, zoom } from "./camera.js";
import { cancel, gestureOf, snapped } from "./gestures.js";
import { attach, dot, draw, say } from "./sketch.js";
import { DOUBLE_TAP_MS } from "./taps.js";
import { afterRedraw } from "./view.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {import("./gestures.js").Spot} Spot */

/** A finger that moves less than so many pixels has tapped. */
const TAP_PX = 8;
const ZOOM_STEP = 1.4;
/** A screen that is narrower than this, in its own pixels, gets the small copy of a picture. */
const PHONE_PX = 1400;
/** After one use of these, a user expects to be moving tokens again. */
const USED_ONCE = ["ping", "line-up", "aim", "lift-fog", "lay-fog"];
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 } };

/** @type {Map<number, Point>} Each finger that is down, in pixels. */
const fingers = new Map();
/** @type {{ pixels: Point, start: Spot, canDrag: boolean, hasMoved: boolean, drag?: import("./gestures.js").Drag } | undefined} */
let press;
let lastTap = { x: 0, y: 0, time: -Infinity };
/** @type {Point | undefined} The keyboard's place. */
let cursor;
let toolName = "";
/** What was last brought into view, and the prompt that anything half done was for. */
const seen = { acting: "", ping: "", prompt: "" };
const resizes = new ResizeObserver(refresh);

export function watchMap() {
  afterRedraw(look);
  document.addEventListener("pointerdown", onDown);
  document.addEventListener("pointermove", onMove);
  document.addEventListener("pointerup", onUp);
  document.addEventListener("pointercancel", onUp);
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  for (const name of /** @type {const} */ (["dragover", "drop"])) document.addEventListener(name, onFile);
}

function tool() {
  const tools = [...document.querySelectorAll("button")].filter((button) => button.dataset.tool);
  return tools.find((button) => button.dataset.tool === toolName) ?? tools.at(0);
}

const gesture = () => gestureOf(tool()?.dataset ?? {});

function look() {
  const [map, port] = [theMap(), viewport()];
  if (!map || !port) return;
  resizes.observe(port);
  port.addEventListener("wheel", onWheel, { passive: false });
  markTool();
  const picture = map.querySelector("image[data-large]");
  const isNarrow = Math.min(screen.width, screen.height) * devicePixelRatio < PHONE_PX;
  const isPhone = isNarrow && matchMedia("(pointer: coarse)").matches;
  const address = picture?.getAttribute(isPhone ? "data-small" : "data-large");
  if (address && picture?.getAttribute("href") !== address) picture?.setAttribute("href", address);
  refresh();

  const prompt = `${map.dataset.scene} ${map.dataset.prompt}`;
  if (prompt !== seen.prompt) cursor = undefined;
  if (prompt !== seen.prompt && !press) cancel();
  seen.prompt = prompt;
  // A player is not taken away from what he is looking at by someone else's turn.
  follow("acting", map.querySelector(".token.now:is([data-drag], .tv *)"));
  follow("ping", map.querySelector(".ping"));
}

/**
 * @param {"acting" | "ping"} what
 * @param {Element | null} element
 */
function follow(what, element) {
  const id = element?.id ?? "";
  if (element && id !== seen[what] && !press) bringIntoView(pointsIn(element.getAttribute("data-at"))[0]);
  seen[what] = id;
}

function markTool() {
  const chosen = tool();
  for (const button of document.querySelectorAll("[data-tool]")) button.ariaPressed = String(button === chosen);
  for (const option of document.querySelectorAll("[data-for-tool]")) {
    option.toggleAttribute("hidden", option.getAttribute("data-for-tool") !== chosen?.dataset.tool);
  }
  viewport()?.setAttribute("data-using", chosen?.dataset.gesture ?? "");
  attach(chosen?.dataset.hint ?? "");
}

/** @param {string} name */
function chooseTool(name) {
  toolName = name;
  cancel();
  markTool();
}

/** @param {() => void} use */
function using(use) {
  const kind = tool()?.dataset.action?.split("|")[0] ?? "";
  use();
  // The page is busy from the moment that something is sent.
  if (USED_ONCE.includes(kind) && document.body.matches(".busy")) chooseTool("");
}

/**
 * @param {Point} pixels
 * @returns {Spot}
 */
function spotAt(pixels) {
  return { at: inFeet(pixels), over: document.elementFromPoint(pixels.x, pixels.y) };
}

/** @param {MouseEvent} event */
const pixelsOf = ({ clientX: x, clientY: y }) => ({ x, y });

/** @param {Event} event */
const isOnTheMap = ({ target }) => target instanceof Element && Boolean(target.closest("#viewport"));

/** @param {PointerEvent} event */
function onDown(event) {
  if (!isOnTheMap(event) || event.button === 2) return;
  const pixels = pixelsOf(event);
  cursor = undefined;
  fingers.set(event.pointerId, pixels);
  viewport()?.setPointerCapture(event.pointerId);
  if (fingers.size === 1) {
    press = { pixels, start: spotAt(pixels), canDrag: event.button === 0, hasMoved: false };
  } else {
    // A second finger turns whatever the first had begun into a pinch.
    press = { pixels, start: spotAt(pixels), canDrag: false, hasMoved: true };
    cancel();
  }
}

/** @param {PointerEvent} event */
function onMove(event) {
  const [pixels, before] = [pixelsOf(event), fingers.get(event.pointerId)];
  if (!press || !before) return isOnTheMap(event) ? gesture().hover(spotAt(pixels)) : undefined;
  if (!press.hasMoved) {
    if (Math.hypot(pixels.x - press.pixels.x, pixels.y - press.pixels.y) < TAP_PX) return;
    press.hasMoved = true;
    press.drag = press.canDrag ? gesture().drag(press.start) : undefined;
    if (press.drag) cancel();
  }
  fingers.set(event.pointerId, pixels);
  if (press.drag) return press.drag.move(spotAt(pixels));

  pan({ x: (pixels.x - before.x) / fingers.size, y: (pixels.y - before.y) / fingers.size });
  const other = [...fingers.values()].find((finger) => finger !== pixels);
  if (!other) return;
  const apart = (/** @type {Point} */ finger) => Math.hypot(finger.x - other.x, finger.y - other.y) || 1;
  zoom(apart(pixels) / apart(before), { x: (pixels.x + other.x) / 2, y: (pixels.y + other.y) / 2 });
}

/** @param {PointerEvent} event */
function onUp(event) {
  if (!fingers.delete(event.pointerId) || fingers.size > 0 || !press) return;
  const [{ drag, hasMoved, start }, pixels] = [press, pixelsOf(event)];
  const spot = spotAt(pixels);
  press = undefined;
  // Letting go off the map is how one changes one's mind.
  if (event.type === "pointercancel" || (drag && !spot.over?.closest("#map-window"))) return cancel();
  if (drag) using(() => drag.drop(spot));
  if (hasMoved) return;
  const isSameSpot = Math.hypot(pixels.x - lastTap.x, pixels.y - lastTap.y) < 2 * TAP_PX;
  const isEcho = isSameSpot && event.timeStamp - lastTap.time < DOUBLE_TAP_MS;
  lastTap = { ...pixels, time: event.timeStamp };
  if (!isEcho) using(() => gesture().tap(start));
  else if (tool()?.dataset.action === "wall") cancel();
}

/** @param {WheelEvent} event */
function onWheel(event) {
  event.preventDefault();
  const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
  // A pinch on a touchpad comes as a slow wheel with Ctrl.
  zoom(Math.exp(-pixels / (event.ctrlKey ? 100 : 500)), pixelsOf(event));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key } = event;
  if (key === "Escape" && theMap()) {
    press &&= { ...press, drag: undefined, hasMoved: true };
    cancel();
  }
  if (!isOnTheMap(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key in ARROWS) moveCursor(ARROWS[key]);
  else if (key === "+" || key === "=") zoom(ZOOM_STEP);
  else if (key === "-") zoom(1 / ZOOM_STEP);
  else if (key !== "Enter" && key !== " ") return;
  else if (!event.repeat) using(() => gesture().tap(spotAt(inPixels(moveCursor({ x: 0, y: 0 })))));
  event.preventDefault();
}

/**
 * Moves it by half a square, so that it comes to walls and doors as well as to the middles of squares.
 * @param {Point} way
 */
function moveCursor(way) {
  const map = theMap();
  const step = Number(map?.dataset.square) / 2;
  const start = map?.querySelector(".token.selected, .token.now")?.getAttribute("data-at") ?? map?.dataset.focus;
  const { x, y } = cursor ?? snapped(pointsIn(start)[0], 0.5);
  cursor = { x: x + way.x * step, y: y + way.y * step };
  bringIntoView(cursor);
  if (way.x === 0 && way.y === 0) return cursor;
  const spot = spotAt(inPixels(cursor));
  draw(dot(cursor));
  say(spot.over?.closest("[data-onto]")?.querySelector("title")?.textContent ?? written(cursor));
  gesture().hover(spot);
  return cursor;
}

/** @param {MouseEvent} event */
function onClick({ target }) {
  const { tool: name, zoom: way } = (target instanceof Element && target.closest("button")?.dataset) || {};
  if (name) chooseTool(name);
  if (way === "fit") showAll();
  else if (way) zoom(way === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
}

/** A file that is dropped anywhere on a page goes to its field for a map. @param {DragEvent} event */
function onFile(event) {
  const field = document.querySelector("input[data-droppable]");
  if (!(field instanceof HTMLInputElement) || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  field.files = event.dataTransfer.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
