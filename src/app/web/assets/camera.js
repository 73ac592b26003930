// Which part of the map is in view. Points are in feet, unless their names say pixels.

/** @typedef {{ x: number, y: number }} Point */

/** In pixels to a foot. */
const LEAST_SCALE = 0.3;
const MOST_SCALE = 60;
/** Below this a token is too small to drag, so the first view is of only part of the map. */
const LEAST_FIRST_SCALE = matchMedia("(pointer: coarse)").matches ? 7.5 : 5;
const MOST_FIRST_SCALE = 14;
/** Something within so many pixels of an edge is not yet in view. */
const EDGE_PX = 24;
/** So many pixels of the map stay in view however it is dragged, so that nobody loses it. */
const KEPT_PX = 100;
/** The least height at which a name can be read. */
const LABEL_PX = 9;

let left = 0;
let top = 0;
let scale = LEAST_FIRST_SCALE;
/** What the view was last fitted to. Until the user moves it, it follows the map as that grows. */
let fitted = { scene: "", bounds: "", width: 0 };
let isUsers = false;

export const theMap = () => document.getElementById("map");
export const viewport = () => document.getElementById("viewport");

/**
 * @param {string | null | undefined} text As the server writes them: `10,5 20,5`.
 * @returns {Point[]}
 */
export function pointsIn(text) {
  return (text?.split(" ") ?? []).map((pair) => pair.split(",").map(Number)).map(([x, y]) => ({ x, y }));
}

/** @param {Point} point */
export function written({ x, y }) {
  return `${Math.round(x * 100) / 100},${Math.round(y * 100) / 100}`;
}

function frame() {
  return viewport()?.getBoundingClientRect() ?? new DOMRect();
}

/** @param {Point} pixels From the window's corner. */
export function inFeet(pixels) {
  const { x, y } = frame();
  return { x: left + (pixels.x - x) / scale, y: top + (pixels.y - y) / scale };
}

/** @param {Point} point */
export function inPixels(point) {
  const { x, y } = frame();
  return { x: x + (point.x - left) * scale, y: y + (point.y - top) * scale };
}

/** Shows the view again, after a redrawing or a change of size. */
export function refresh() {
  const { width } = frame();
  const { scene = "", bounds = "" } = theMap()?.dataset ?? {};
  if (width === 0) return;
  if (scene !== fitted.scene) isUsers = false;
  // A change of height alone must not move a token from under a finger.
  if (!isUsers && (scene !== fitted.scene || bounds !== fitted.bounds || width !== fitted.width)) fit(LEAST_FIRST_SCALE);
  fitted = { scene, bounds, width };
  apply();
}

function apply() {
  const { width, height } = frame();
  const viewBox = `${left} ${top} ${width / scale} ${height / scale}`;
  document.documentElement.style.setProperty("--label-feet", `${(LABEL_PX / scale).toFixed(1)}px`);
  for (const drawing of viewport()?.children ?? []) {
    if (drawing.getAttribute("viewBox") !== viewBox) drawing.setAttribute("viewBox", viewBox);
  }
}

/** @param {number} leastScale If all of it does not fit at this, the view is of the focus. */
function fit(leastScale) {
  const { width, height } = frame();
  const [[first, last], [focus]] = [pointsIn(theMap()?.dataset.bounds), pointsIn(theMap()?.dataset.focus)];
  const fitting = Math.min(width / (last.x - first.x), height / (last.y - first.y), MOST_FIRST_SCALE);
  scale = Math.max(fitting, leastScale);
  /** @type {(start: number, end: number, middle: number, seen: number) => number} */
  const edge = (start, end, middle, seen) =>
    seen >= end - start ? (start + end - seen) / 2 : Math.min(Math.max(middle - seen / 2, start), end - seen);
  left = edge(first.x, last.x, focus.x, width / scale);
  top = edge(first.y, last.y, focus.y, height / scale);
}

export function showAll() {
  fit(LEAST_SCALE);
  isUsers = scale < LEAST_FIRST_SCALE;
  apply();
}

/** @param {Point} pixels */
export function pan(pixels) {
  const [{ width, height }, [first, last]] = [frame(), pointsIn(theMap()?.dataset.bounds)];
  /** @type {(edge: number, start: number, end: number, seen: number) => number} */
  const keptInView = (edge, start, end, seen) =>
    Math.min(Math.max(edge, start - seen + KEPT_PX / scale), end - KEPT_PX / scale);
  left = keptInView(left - pixels.x / scale, first.x, last.x, width / scale);
  top = keptInView(top - pixels.y / scale, first.y, last.y, height / scale);
  isUsers = true;
  apply();
}

/**
 * @param {number} factor
 * @param {Point} [pixels] The spot that stays where it is. Left out, the middle.
 */
export function zoom(factor, pixels) {
  const { x, y, width, height } = frame();
  const about = pixels ?? { x: x + width / 2, y: y + height / 2 };
  const still = inFeet(about);
  scale = Math.min(Math.max(scale * factor, LEAST_SCALE), MOST_SCALE);
  const moved = inPixels(still);
  pan({ x: about.x - moved.x, y: about.y - moved.y });
}

/** @param {Point} point */
export function bringIntoView(point) {
  const [box, { x, y }] = [frame(), inPixels(point)];
  const isInView = x > box.left + EDGE_PX && x < box.right - EDGE_PX && y > box.top + EDGE_PX && y < box.bottom - EDGE_PX;
  if (isInView || box.width === 0) return;
  left = point.x - box.width / scale / 2;
  top = point.y - box.height / scale / 2;
  apply();
}
