// What each of the map's tools does with a drag or a tap. The server has put the actions on the tools and the tokens.
import { pointsIn, theMap, written } from "./camera.js";
import { post } from "./outbox.js";
import { box, disc, dot, draw, line, offer, preview, say, wipe } from "./sketch.js";

/** @typedef {import("./camera.js").Point} Point */
/** @typedef {{ at: Point, over: Element | null }} Spot Where a finger or the cursor is, and what is under it. */

/**
 * @typedef {object} Gesture
 * @property {(start: Spot) => Drag | undefined} drag With none, the map is panned.
 * @property {(spot: Spot) => void} tap
 * @property {(spot: Spot) => void} hover
 */

/** @typedef {{ move(spot: Spot): void, drop(spot: Spot): void }} Drag */

/** @type {Point | undefined} The first of two taps that draw something. */
let anchor;
/** @type {string | undefined} The action of a token that a tap has picked up. */
let carried;
/** The press that the button beside the caption would send. */
let offered = "";

export function cancel() {
  [anchor, carried, offered] = [undefined, undefined, ""];
  wipe();
}

/** @param {[string, string][]} entries */
export function send(entries) {
  /** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */
  const options = document.querySelectorAll("#map-options :is(select, [type=number])");
  for (const { name, value } of options) entries.push([name, value]);
  const prompt = theMap()?.dataset.prompt;
  // A move or a spell is for the declaration that is being made now, and for no later one.
  if (prompt && /^(move|aim)\|/.test(entries[0][1])) {
    entries.push(["prompt", prompt]);
    // It is only a plan until it is declared there.
    document.getElementById("prompt")?.scrollIntoView({ block: "nearest" });
  }
  cancel();
  post({ kind: "press", source: "", isPost: true, action: null, entries, values: {}, keepsDrafts: true });
}

/**
 * @param {Point} point
 * @param {number} offset In squares: 0 for the nearest crossing of the grid, and a half for the middle of a square.
 */
export function snapped(point, offset) {
  if (document.querySelector("#map-options [name=snap]:not(:checked)")) return point;
  const [side, [crossing]] = [Number(theMap()?.dataset.square), pointsIn(theMap()?.dataset.grid)];
  /** @type {(feet: number, line: number) => number} */
  const snap = (feet, line) => (Math.round((feet - line) / side - offset) + offset) * side + line;
  return { x: snap(point.x, crossing.x), y: snap(point.y, crossing.y) };
}

/**
 * @param {Spot} spot
 * @param {string} name
 */
function attribute({ over }, name) {
  return over?.closest(`[${name}]`)?.getAttribute(name) ?? undefined;
}

/**
 * The press that takes a token to a spot.
 * @param {string} action
 * @param {Spot} spot
 * @returns {[string, string][]}
 */
function going(action, spot) {
  return [["do", action], ["at", written(snapped(spot.at, 0.5))], ["onto", attribute(spot, "data-onto") ?? ""]];
}

/**
 * @param {"data-drag" | "data-place"} dragging The attribute that has a token's action.
 * @returns {Gesture}
 */
function tokens(dragging) {
  return {
    drag(start) {
      const [action, own] = [attribute(start, dragging), attribute(start, "data-onto")];
      if (!action) return undefined;
      /** Putting a token back where it was is how one changes one's mind. @param {Spot} spot */
      const isBack = (spot) => attribute(spot, "data-onto") === own;
      return {
        move(spot) {
          if (isBack(spot)) wipe();
          else if (action.startsWith("move|")) preview(going(action, spot));
          draw(disc(spot.at));
        },
        drop: (spot) => (isBack(spot) ? cancel() : send(going(action, spot))),
      };
    },
    tap(spot) {
      const [onTap, onGround] = [attribute(spot, "data-tap"), theMap()?.dataset.onTap];
      if (carried) send(going(carried, spot));
      else if (onTap) send([["do", onTap]]);
      else if (attribute(spot, dragging)) pickUp(spot, attribute(spot, dragging));
      else if (onGround) propose(going(onGround, spot), spot);
      else cancel();
    },
    hover(spot) {
      if (carried) draw(disc(snapped(spot.at, 0.5)));
      if (carried?.startsWith("move|")) preview(going(carried, spot));
    },
  };
}

/**
 * @param {Spot} spot
 * @param {string | undefined} action
 */
function pickUp(spot, action) {
  cancel();
  // A tap on the ground already moves this one, and shows the way first.
  carried = action === theMap()?.dataset.onTap ? undefined : action;
  say(`Tap where ${attribute(spot, "data-name-of")} is to go.`);
}

/**
 * A tap on the ground may be a slip, so it only shows the way. The button, or a second tap there, goes.
 * @param {[string, string][]} entries
 * @param {Spot} spot
 */
function propose(entries, spot) {
  if (offered === entries.join()) return send(entries);
  offered = entries.join();
  draw(disc(snapped(spot.at, 0.5)));
  say(`To ${written(snapped(spot.at, 0.5))}`);
  offer(() => send(entries));
  preview(entries);
}

/**
 * Something that is drawn between two points, by a drag or by two taps.
 * @param {object} how
 * @param {(from: Point, to: Point) => SVGElement} how.shape
 * @param {(point: Point) => Point} how.snap
 * @param {(from: Point, to: Point) => void} how.finish
 * @param {boolean} [how.goesOn] The second tap is also the first of the next.
 * @returns {Gesture}
 */
function twoPoints({ shape, snap, finish, goesOn }) {
  /** @type {(from: Point, to: Point) => void} */
  const show = (from, to) => {
    const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
    draw(shape(from, to), dot(from), dot(to));
    say(shape === box ? `${Math.round(across)}' by ${Math.round(down)}'` : `${Math.round(Math.hypot(across, down))}'`);
  };
  /** @type {(from: Point, to: Point) => boolean} */
  const end = (from, to) => {
    const hasLength = written(from) !== written(to);
    cancel();
    if (hasLength) show(from, to);
    if (hasLength) finish(from, to);
    return hasLength;
  };
  return {
    drag: (start) => ({
      move: (spot) => show(snap(start.at), snap(spot.at)),
      drop: (spot) => end(snap(start.at), snap(spot.at)),
    }),
    tap(spot) {
      const here = snap(spot.at);
      if (anchor && !(end(anchor, here) && goesOn)) return;
      anchor = here;
      draw(dot(here));
      say(goesOn ? "Tap the next corner, or double-tap the last one to stop." : "Now tap the other end.");
    },
    hover: (spot) => (anchor ? show(anchor, snap(spot.at)) : undefined),
  };
}

/** The middle of a token, or else the point itself. @param {Point} point */
function onToken(point) {
  const middles = [...document.querySelectorAll(".token")].flatMap((token) => pointsIn(token.getAttribute("data-at")));
  return middles.find(({ x, y }) => Math.hypot(x - point.x, y - point.y) < 2) ?? point;
}

/**
 * @param {DOMStringMap} tool What the server has said of it.
 * @returns {Gesture}
 */
export function gestureOf({ gesture, action = "" }) {
  /** @type {(from: Point, to: Point) => void} */
  const finish = (from, to) => send([["do", action], ["from", written(from)], ["at", written(to)]]);
  const toCrossing = (/** @type {Point} */ point) => snapped(point, 0);
  /** @type {(point: Point) => [string, string][]} */
  const pointing = (point) => [["do", action], ["at", written(point)]];
  const aim = (/** @type {Spot} */ { at }) => pointing({ x: Math.round(at.x), y: Math.round(at.y) });
  switch (gesture) {
    case "place":
      return tokens("data-place");
    case "line":
      return twoPoints({ shape: line, snap: toCrossing, finish, goesOn: action === "wall" });
    case "box":
      return twoPoints({ shape: box, snap: toCrossing, finish });
    case "free-box":
      return twoPoints({ shape: box, snap: (point) => point, finish });
    case "ruler":
      return twoPoints({ shape: line, snap: onToken, finish() {} });
    case "point":
      return { drag: () => undefined, tap: (spot) => send(pointing(spot.at)), hover() {} };
    case "aim":
      return {
        drag: () => ({ move: (spot) => preview(aim(spot)), drop: (spot) => send(aim(spot)) }),
        tap: (spot) => send(aim(spot)),
        hover: (spot) => preview(aim(spot)),
      };
    default:
      return tokens("data-drag");
  }
}
