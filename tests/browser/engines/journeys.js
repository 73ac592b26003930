// The main journeys of a GM on a laptop and a player on a phone, for any browser that `Screen` can work.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { Server } from "../harness.js";
import { stopBrowsers } from "./programs.js";
import { ENTER, ESCAPE, LAPTOP, PHONE, TAB } from "./screen.js";
import { until } from "./until.js";

/** Declares the tests. It gives the server and the two screens, which are set before each test, for an engine's own. */
export function testJourneys(engine, { openLaptop, openPhone }) {
  const party = {};

  before(async () => {
    party.gm = await openLaptop();
    party.ann = await openPhone();
  });
  after(stopBrowsers);

  // Each has a server of its own, so that none depends on another.
  beforeEach(async () => {
    party.server = await new Server("--lan").start();
    await join(party);
  });
  afterEach(() => party.server?.stop());

  const journey = (name, steps) =>
    test(`${engine}: ${name}`, async () => {
      await steps(party);
      assert.deepEqual([...(await party.gm.faults()), ...(await party.ann.faults())], []);
    });
  journey("a hero is built on a phone", buildHero);
  journey("a term and a figure open over the sheet", readSheet);
  journey("a fight is played on two screens", playFight);
  journey("an entry is edited in its form", editEntry);
  journey("a map is drawn with the mouse", drawMap);
  journey("fingers pinch and pan the map, and drag a token", touchMap);
  journey("the theme changes, and the pages fit a phone", lookAtPages);
  return party;
}

async function join({ server, gm, ann }) {
  await gm.visit(server.url);
  await ann.visit(server.invitation);
  await ann.fill("input", "Your name", `Ann${ENTER}`);
  await ann.sees("a", /^Build a character/);
}

/** Gives Ann a sample character, leaves her on its sheet, and gives its id. */
async function takeHero({ server, ann }, sample) {
  const id = await server.store(sample);
  await ann.visit(server.origin);
  await ann.press("Play this one");
  await ann.sees("#sheet");
  return id;
}

async function buildHero({ server, ann }) {
  await ann.tap("a", /^Build a character/);
  await ann.press("Or start from a blank sheet");
  await ann.press(/^Fighter/);
  await ann.tap(".steps a", /^Race/);
  await ann.press(/^Dwarf/);
  await ann.tap(".steps a", /^Name/);
  await ann.fill("input", "Name", `Brunna${ENTER}`);
  await ann.sees("h1", "Brunna");
  await ann.tap(".stages a", /^Spend CP/);
  await ann.tap(".steps a", /^Skills/);
  await ann.sees("#cp", "30");
  await ann.press("Buy Axes for 1 CP");
  await ann.sees("#cp", "29");

  const id = await ann.run(() => location.pathname.split("/")[2]);
  const { text } = await server.api(`/characters/${id}`);
  for (const line of [/name = "Brunna"/, /class = "fighter"/, /race = "dwarf"/, /axes = 1/]) assert.match(text, line);
}

async function readSheet({ ann }) {
  await ann.pickFile("Import a file", "raglin.toml", readFileSync("samples/raglin.toml", "utf8"));
  await ann.tap("#sheet a.term", "DEF");
  await ann.sees("#meaning[open] h1", /DEF/);
  await ann.tap("#meaning a.term", "Spd");
  await ann.sees("#meaning[open] h1", /Speed/);
  await ann.press("Close", "#meaning");
  await ann.seesNo("dialog");

  await ann.press(/^Hits 63/);
  await ann.sees("dialog li", /^Combat Training I/);
  await ann.type(ESCAPE);
  await ann.seesNo("dialog");

  await ann.press("Rolls", ".tabs");
  await ann.press(/^Roll the Con Save/);
  await ann.sees("#notice", /against TN 15/);
  await ann.press(/^Str \d+/);
  await ann.sees("dialog h3", /^Str/);
}

async function playFight({ server, gm, ann }) {
  const raglin = await takeHero({ server, ann }, "raglin");
  const habits = ["dice raglin typed", "ask all cancel never", "ask raglin boons never", "mod zombie by -50 initiative"];
  const table = await server.openTable([raglin], ["zombie"], habits);
  for (const screen of [gm, ann]) await screen.visit(`${server.origin}/tables/${table}`);
  const roll = async (...faces) => {
    for (const face of faces) await ann.press(face, ".pad");
    await ann.press("Enter");
  };

  // Her turn brings the prompt in front of the log.
  await ann.press("Log", ".tabs");
  await ann.fill("input", "What you say", `Ready${ENTER}`);
  await gm.sees("#log p", /Raglin: Ready/);
  await ann.settled();
  await gm.press("Roll initiative");
  await roll("4", "5");
  await gm.press("Bash: Raglin");
  await ann.press("Broadsword: Zombie");
  // 11 and 12 against DEF 16 do 10 Base and 7 Scaled damage, from 40.
  await roll("4", "7");
  await gm.sees("#f-zombie .hits b", "23");

  await gm.fill("input", "A command", "dama");
  await gm.sees("#completions button", "damage");
  await gm.type(`${TAB}zombie 3${ENTER}`);
  await gm.sees("#f-zombie .hits b", "20");
  await ann.press("Fighters", ".tabs");
  await ann.sees("#f-zombie .hits b", "20");
  await gm.press("Undo");
  await ann.sees("#f-zombie .hits b", "23");
}

async function editEntry({ server, gm }) {
  await server.store("fighter-1");
  await gm.visit(`${server.origin}/entries/skill.perception`);
  await gm.choose("[name='skills.perception.stat']", "str");
  await gm.press("Save");
  // Her Wis of 12 gives +0, and her Str of 19 gives +3.
  await gm.sees("#question", /Perception: 5 → 8/);
  await gm.press("Apply it");
  await gm.sees("#notice", /saved/i);

  await gm.visit(`${server.origin}/entries/move.jab`);
  await gm.fill("[name='moves.jab.ab']", undefined, "5");
  await gm.press("Add an effect");
  await gm.choose("[name='moves.jab.effects._1.does.0']", "condition");
  await gm.choose("[name='moves.jab.effects._1.does.0.condition']", "dazed");
  await gm.sees("#preview *", /dazed/);
  // What has not been saved outlasts a reload.
  await gm.visit(`${server.origin}/entries/move.jab`);
  await gm.sees("#preview *", /dazed/);
  assert.equal(await gm.run(() => document.querySelector("[name='moves.jab.ab']").value), "5");
}

/** The pixels at which a spot of the map, in feet, now is. */
function onScreen(screen, spot) {
  const look = (x, y) => {
    const board = document.getElementById("board");
    const [view, frame] = [board.viewBox.baseVal, board.getBoundingClientRect()];
    // The view is fitted a frame after the map appears or changes its size.
    const isFitted = Math.abs(view.width / view.height - frame.width / frame.height) < 0.001;
    const pixels = new DOMPoint(x, y).matrixTransform(board.getScreenCTM());
    return isFitted && { x: pixels.x, y: pixels.y };
  };
  return until("the map to be fitted", () => screen.run(look, ...spot));
}

/** Takes hold of the map at a spot, in feet, and moves to another. It gives what lets go. */
async function dragging(screen, from, to) {
  await screen.canTouch(await onScreen(screen, from), "#viewport");
  const hand = await screen.hold(await onScreen(screen, from));
  await hand.moveTo(await onScreen(screen, to));
  return hand;
}

/** Opens the editor of a new scene's map, which is 60 feet by 30, with a goblin at 45,15. */
async function startMap({ server, gm }) {
  await gm.visit(`${server.origin}/encounters`);
  await gm.press("New scene");
  await gm.choose("#side-1 select:has([value=goblin])", "goblin");
  await gm.press("Add", "#side-1");
  await gm.tap("a", "Add a map");
  await gm.fill("input", "Squares across", "12");
  await gm.fill("input", "Down", "6");
  await gm.press("Start with a blank grid");
  await gm.sees(".token[data-name-of=Goblin]");
}

async function drawMap({ server, gm, ann }) {
  await takeHero({ server, ann }, "fighter-1");
  await startMap({ server, gm });
  await gm.press("Wall");
  await (await dragging(gm, [31, 1], [29, 29])).lift();
  await gm.sees("#cut-off", /no way to Goblin/);
  await gm.press("Move");
  await (await dragging(gm, [45, 15], [52, 13])).lift();
  await gm.sees(".token[data-name-of=Goblin][data-at='52.5,12.5']");
}

async function touchMap({ server, gm, ann }) {
  await takeHero({ server, ann }, "fighter-1");
  await startMap({ server, gm });
  await gm.tap("a", "Back to the scene");
  await gm.press("Bring to the table");
  await gm.sees("#table");
  const table = await gm.run(() => location.pathname);
  const commands = ["place dagna 22.5,12.5", "place goblin 37.5,12.5", "mod dagna by -50 initiative", "manual all", "go"];
  for (const command of commands) await server.api(`${table}/commands`, { command });
  await ann.visit(server.origin + table);
  await ann.press("Map", ".tabs");
  await ann.sees("#map-strip");

  const tenFeet = async () => (await onScreen(ann, [10, 0])).x - (await onScreen(ann, [0, 0])).x;
  const before = await tenFeet();
  const [left, right] = [{ x: 150, y: 200 }, { x: 200, y: 200 }];
  await ann.canTouch(left, "#viewport");
  const pinch = await ann.hold(left, right);
  await pinch.moveTo({ x: 125, y: 200 }, { x: 225, y: 200 });
  await pinch.lift();
  assert.equal(((await tenFeet()) / before).toFixed(1), "2.0");

  const top = (await onScreen(ann, [0, 0])).y;
  const pan = await ann.hold(left);
  await pan.moveTo({ x: 150, y: 260 });
  await pan.lift();
  assert.equal(Math.round((await onScreen(ann, [0, 0])).y - top), 60);

  await ann.press("Show all of the map");
  const drag = await dragging(ann, [22.5, 12.5], [37.5, 12.5]);
  await ann.sees("#caption", /Walk 10' for 1 AP.*on Goblin.*%/);
  await drag.lift();
  await ann.sees("#map-strip", /Move toward Goblin/);
  await ann.press(/on Goblin/, "#map-strip");
  await gm.sees("#log p", /Dagna Orrum declares: move toward Goblin for 1 AP/);
}

async function lookAtPages({ server, gm }) {
  const ground = () => gm.run(() => getComputedStyle(document.body).backgroundColor);
  assert.equal(await ground(), "rgb(241, 240, 244)");
  await gm.press("Change between light and dark");
  assert.equal(await ground(), "rgb(18, 16, 24)");

  const hero = `/characters/${await server.store("dual-mage-5")}`;
  const table = `/tables/${await server.openTable([await server.store("raglin")], ["orc"], ["go"])}`;
  const paths = ["/", "/rules?q=bolt", "/settings", "/import", "/journal", "/entries/move.choke-hold", "/entries/creature?from=orc"];
  await gm.resize(PHONE);
  try {
    for (const path of [...paths, hero, `${hero}/build?step=skills`, `${hero}/build?step=kit`, table]) {
      await gm.visit(server.origin + path);
      const width = await gm.run(() => document.documentElement.scrollWidth);
      assert.ok(width <= PHONE.width, `${path} is ${width} pixels wide`);
    }
  } finally {
    await gm.resize(LAPTOP);
  }
}
