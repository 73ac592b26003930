// The map, by mouse, by touch and by keyboard.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertAccessible } from "./accessibility.js";
import { LAPTOP, PHONE, Server, go, launch, onScreen, openTab, press, settled, visit } from "./harness.js";

/** A tap that came sooner on the same spot would be the second half of a double tap. */
const BETWEEN_TAPS_MS = 550;

let server, browser, gm, ann, table;

before(async () => {
  [server, browser] = await Promise.all([new Server("--lan").start(), launch()]);
  gm = await visit(browser, server.url, LAPTOP);
  ann = await visit(browser, server.invitation, PHONE);
  await ann.getByLabel("Your name").fill("Ann");
  await go(ann, "Join", `${server.origin}/`);
  await go(gm, "Play the sample", /tables/);
  table = new URL(gm.url()).pathname;
  await ann.locator("li", { hasText: "Dagna Orrum" }).getByRole("button", { name: "Play this one" }).click();
  await ann.waitForURL(/characters/);
});
after(() => Promise.all([browser.close(), server.stop()]));

const token = (page, name) => page.locator(`.token[data-name-of="${name}"]`);
const isAt = (page, name, at) => token(page, name).and(page.locator(`[data-at="${at}"]`)).waitFor();
const says = (page, words) => page.locator("#caption", { hasText: words }).waitFor();
const command = (line) => server.api(`${table}/commands`, { command: line });

async function drag(page, from, to) {
  const [start, end] = [await onScreen(page, from), await onScreen(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

async function tap(page, at) {
  await page.waitForTimeout(BETWEEN_TAPS_MS);
  const { x, y } = await onScreen(page, at);
  await page.mouse.click(x, y);
  await settled(page);
}

/** Gives a function that puts fingers at some pixels, or lifts them all. */
async function fingersOn(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...points) => devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map((it, id) => ({ ...it, id })) });
}

test("the GM draws two rooms, places a foe, and the estimate follows", async () => {
  await gm.goto(`${server.origin}/encounters`);
  await go(gm, "New scene", /encounters\/./);
  await gm.getByLabel("Add to Foes").selectOption("goblin");
  await press(gm.locator("form", { has: gm.getByLabel("Add to Foes") }), "Add");
  await gm.getByRole("link", { name: "Add a map" }).click();
  await gm.getByLabel("Squares across").fill("12");
  await gm.getByLabel("Down").fill("6");
  await press(gm, "Start with a blank grid");

  await press(gm, "Wall");
  await drag(gm, [31, 1], [29, 29]);
  await gm.locator("#cut-off", { hasText: "no way to Goblin" }).waitFor();
  await press(gm, "Door");
  await tap(gm, [30, 10]);
  await tap(gm, [30, 15]);
  await gm.locator("#door-1.closed").waitFor();
  await gm.locator("#cut-off").waitFor({ state: "detached" });
  await press(gm, "Move");
  await drag(gm, [45, 15], [52, 13]);
  await isAt(gm, "Goblin", "52.5,12.5");
  await press(gm, "Wall");
  await drag(gm, [45, 1], [45, 29]);
  await gm.locator("#cut-off").waitFor();
  await press(gm, "Move");
  await drag(gm, [52.5, 12.5], [57, 27]);
  await isAt(gm, "Goblin", "57.5,27.5");
  await gm.keyboard.press("Control+z");
  await isAt(gm, "Goblin", "52.5,12.5");
  await press(gm, "Take back");
  await gm.locator("#cut-off").waitFor({ state: "detached" });
  await gm.locator("#verdict:not(.stale *)", { hasText: /100|99/ }).waitFor();
  await assertAccessible(gm);

  await gm.getByRole("link", { name: "Back to the scene" }).click();
  await go(gm, "Bring to the table", /tables/);
});

test("a player opens a door, and the foe behind it appears", async () => {
  for (const line of ["place party 7.5,22.5", "place dagna 17.5,12.5"]) await command(line);
  await ann.goto(server.origin + table);
  await openTab(ann, "Map");
  assert.equal(await token(ann, "Goblin").count(), 0);
  await tap(ann, [30, 12.5]);
  await token(ann, "Goblin").waitFor();
  await gm.locator("#door-1.open").waitFor();
  await assertAccessible(ann);
  await openTab(ann, "Map");
});

test("two fingers zoom, and one pans", async () => {
  const touch = await fingersOn(ann);
  const width = async () => (await onScreen(ann, [10, 0])).x - (await onScreen(ann, [0, 0])).x;
  const before = await width();
  await touch("touchStart", { x: 150, y: 200 }, { x: 200, y: 200 });
  await touch("touchMove", { x: 125, y: 200 }, { x: 225, y: 200 });
  await touch("touchEnd");
  assert.ok(Math.abs((await width()) / before - 2) < 0.05);
  const { y } = await onScreen(ann, [0, 0]);
  await touch("touchStart", { x: 150, y: 200 });
  await touch("touchMove", { x: 150, y: 260 });
  await touch("touchEnd");
  assert.equal(Math.round((await onScreen(ann, [0, 0])).y - y), 60);
  await press(ann, "Show all of the map");
});

test("a finger drags onto a foe, sees the odds before it lifts, and one tap declares", async () => {
  for (const line of ["place dagna 37.5,12.5", "manual all", "go"]) await command(line);
  while (!(await server.api(table)).prompt.startsWith("Dagna")) await command("wait");
  await ann.locator("#map-strip").waitFor();
  await ann.waitForTimeout(BETWEEN_TAPS_MS);
  const touch = await fingersOn(ann);
  await touch("touchStart", await onScreen(ann, [37.5, 12.5]));
  await touch("touchMove", await onScreen(ann, [52.5, 12.5]));
  await says(ann, /Walk 10' for 1 AP.*on Goblin.*%/);
  await touch("touchEnd");
  await ann.locator("#map-strip", { hasText: "Move toward Goblin" }).waitFor();
  await press(ann.locator("#map-strip"), /on Goblin/);
  await gm.locator("#log", { hasText: "Dagna Orrum declares: move toward Goblin for 1 AP" }).waitFor();
});

test("the GM moves anyone, by mouse or by keyboard, and Undo takes it back", async () => {
  for (const line of ["end party", "place goblin 52.5,12.5"]) await command(line);
  await isAt(gm, "Goblin", "52.5,12.5");
  await gm.waitForTimeout(BETWEEN_TAPS_MS);
  await drag(gm, [52.5, 12.5], [57, 27]);
  await isAt(gm, "Goblin", "57.5,27.5");
  await press(gm, "Undo");
  await isAt(gm, "Goblin", "52.5,12.5");

  await tap(gm, [52.5, 12.5]);
  await gm.locator(".token.selected").waitFor();
  await gm.keyboard.press("m");
  for (const key of ["ArrowUp", "ArrowUp", "Enter"]) await gm.keyboard.press(key);
  await says(gm, "To 52.5,7.5");
  await gm.keyboard.press("Enter");
  await isAt(gm, "Goblin", "52.5,7.5");
});

test("a ruler measures, a ping shows on the other screen, and fog is laid by hand", async () => {
  await press(gm, "Ruler");
  await drag(gm, [35, 25], [39, 28]);
  await says(gm, /^5'/);
  await press(gm, "Ping");
  await tap(gm, [40, 20]);
  await ann.locator(".ping", { hasText: "GM" }).waitFor({ state: "attached" });
  const seen = await ann.locator(".seen-ground").getAttribute("d");
  await press(gm, "Lay fog");
  await drag(gm, [30, 0], [60, 30]);
  await ann.locator(`.seen-ground:not([d="${seen}"])`).waitFor({ state: "attached" });
  assert.deepEqual([...gm.faults, ...ann.faults], []);
});
