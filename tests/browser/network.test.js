// A bad line, a stopped server and a refusal lose nothing, and do nothing twice.
import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { PHONE, Server, enter, go, launch, openTab, press, select, settled, visit } from "./harness.js";
import { Proxy } from "./proxy.js";

let server, browser, proxy, raglin;
before(async () => ([server, browser] = await Promise.all([new Server("--lan").start(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));
beforeEach(async () => ([proxy, raglin] = await Promise.all([new Proxy(server).start(), server.store("raglin")])));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  proxy.stop();
});

/** The GM's browser, by way of the proxy. */
async function open(path, options) {
  const page = await visit(browser, proxy.origin + "/" + new URL(server.url).search, options);
  await page.goto(proxy.origin + path);
  return page;
}

const banner = (page, words) => page.locator("#banner").getByText(words).waitFor();
const shownHits = (page, figure) => page.locator("#f-raglin .hits b").getByText(String(figure), { exact: true }).waitFor();
const hitsAt = async (table) => (await server.api(`/tables/${table}`)).fighters.find(({ name }) => name === "Raglin").hits;
const stored = () => server.api(`/characters/${raglin}`);
const heroes = async () => (await server.api("/characters")).characters.length;

/** Opens Raglin's controls at a new table, with 7 typed in for Damage. He has 63 hits. */
async function readyToDamage() {
  const table = await server.openTable([raglin], ["orc"]);
  const page = await open(`/tables/${table}`);
  const dock = await select(page, "Raglin");
  await dock.getByRole("spinbutton", { name: "Hits" }).fill("7");
  return { table, page, damage: dock.getByRole("button", { name: "Damage" }) };
}

test("an edit and an action made while the proxy answers 502 are each done once when novus is back", async () => {
  const { table, page, damage } = await readyToDamage();
  const ysolde = await server.store("ysolde");
  const sheet = await open(`/characters/${ysolde}`);
  await server.kill();
  await damage.click();
  await sheet.getByLabel("Notes").fill("Owes the miller");
  await sheet.getByLabel("Notes").blur();
  await Promise.all([page, sheet].map((each) => banner(each, "will be sent again")));
  await server.start();
  await Promise.all([settled(page), settled(sheet), shownHits(page, 56)]);
  const { revision, text } = await server.api(`/characters/${ysolde}`);
  assert.deepEqual([await hitsAt(table), revision, text.includes("Owes the miller")], [56, 2, true]);
  await page.locator("#banner:empty").waitFor({ state: "attached" });
});

test("a stalled action gets a banner, and counts once though it is tapped again and arrives late", async () => {
  const { table, page, damage } = await readyToDamage();
  // The clock is the test's, so the five seconds are not this machine's.
  await page.clock.install();
  proxy.mishaps = ["stall"];
  proxy.silenceSockets();
  await damage.click();
  await damage.click();
  await page.clock.runFor(5000);
  await shownHits(page, 56);
  await proxy.release();
  assert.equal(await hitsAt(table), 56);
  const damages = proxy.posts.filter((fields) => fields.get("do").startsWith("damage"));
  assert.equal(new Set(damages.map((fields) => fields.get("request"))).size, 1);
});

test("the banner is up within five seconds of a stall", async () => {
  const page = await open(`/characters/${raglin}`);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  proxy.mishaps = ["stall", "stall"];
  await page.getByRole("button", { name: "Rest", exact: true }).click();
  await page.clock.runFor(4900);
  await banner(page, "No answer from the server");
});

test("a request whose answer is lost is not done again, and its answer still comes", async () => {
  const page = await open("/new-character");
  const before = await heroes();
  proxy.mishaps = ["drop", "drop-answer", "drop-answer"];
  await go(page, "Or start from a blank sheet", /build/);
  assert.equal(await heroes(), before + 1);
});

test("a request that was done just before a crash is not done again after it", async () => {
  const page = await open(`/characters/${raglin}/build?step=skills`);
  proxy.mishaps = ["drop-answer", ...Array(100).fill("drop")];
  await page.getByRole("button", { name: "Buy Axes" }).click();
  await banner(page, "No answer");
  await server.kill();
  await server.start();
  proxy.mishaps = [];
  await settled(page);
  // He had 7 CP left, and a rank of a Favored skill costs 1.
  assert.deepEqual([(await stored()).revision, await page.locator("#cp").textContent()], [2, "6"]);
});

test("what was waiting to be sent outlasts a reload and a move to another page", async () => {
  const page = await open(`/characters/${raglin}/build?step=skills`);
  proxy.mishaps = Array(100).fill("drop");
  await page.getByRole("button", { name: "Buy Axes" }).click();
  await page.getByRole("button", { name: "Buy Acrobatics" }).click();
  await page.reload();
  await page.goto(`${proxy.origin}/tables`);
  await banner(page, "No answer");
  proxy.mishaps = [];
  await settled(page);
  const { revision, text } = await stored();
  assert.deepEqual([revision, /axes = 1/.test(text), /acrobatics = 1/.test(text)], [3, true, true]);
});

test("what waits behind a removal falls on its own row, or on none", async () => {
  const page = await open("/encounters");
  await go(page, "New scene", /encounters\/./);
  for (const creature of ["orc", "goblin", "zombie"]) {
    await page.getByLabel("Add to Foes").selectOption(creature);
    await press(page.locator("#side-1"), "Add");
    await press(page, "Add a side");
  }
  const rows = page.locator("#side-1 li");
  proxy.mishaps = Array(100).fill("drop");
  await page.getByRole("button", { name: "Take Orc out" }).click();
  await rows.last().getByLabel("How many").fill("7");
  await page.getByRole("button", { name: "Take Goblin out" }).click();
  for (const side of [2, 3]) await page.locator(`#side-${side}`).getByRole("button", { name: "Remove the side" }).click();
  proxy.mishaps = [];
  await page.locator("#notice").getByText("was not done").waitFor();
  await page.reload();
  assert.deepEqual([await rows.locator("b").allTextContents(), await rows.getByLabel("How many").inputValue()], [["Zombie"], "7"]);
  const sides = await page.getByLabel("Side", { exact: true }).evaluateAll((all) => all.map(({ value }) => value));
  assert.deepEqual(sides, ["Party", "Foes", "Side 4", "Side 5"]);
});

test("a save that waits builds on the user's own change, and never on someone else's", async () => {
  const [page, other] = [await open(`/characters/${raglin}`), await visit(browser, server.url)];
  await other.goto(`${server.origin}/characters/${raglin}`);
  const type = async (label, value) => {
    await page.getByLabel(label).fill(value);
    await page.getByLabel(label).blur();
  };
  proxy.mishaps = Array(100).fill("drop");
  await type("Hits now", "50");
  await type("Hits now", "40");
  await page.reload();
  proxy.mishaps = [];
  await settled(page);
  assert.match((await stored()).text, /hits = 40/);

  proxy.mishaps = Array(100).fill("drop");
  await type("Hits now", "30");
  await type("Notes", "The player's");
  await enter(other, "Notes", "The GM's");
  proxy.mishaps = [];
  await page.getByText("Not saved. What is stored has changed").waitFor();
  await settled(page);
  assert.match((await stored()).text, /The GM's/);
});

test("while a dead stream hides what a tap did, a second tap is not a second action", async () => {
  const table = await server.openTable([raglin], ["orc"], ["damage raglin 1", "damage raglin 6"]);
  const page = await open(`/tables/${table}`);
  await server.api(`/tables/${table}/commands`, { command: "damage raglin 10" });
  await shownHits(page, 46);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  proxy.silenceSockets();
  const tapUndo = () => page.locator("#transport").getByRole("button", { name: "Undo" }).dispatchEvent("click");
  await Promise.all([page.waitForResponse(/tables/).then((response) => response.finished()), tapUndo()]);
  await tapUndo();
  await page.clock.resume();
  await Promise.all([shownHits(page, 56), settled(page)]);
  assert.equal(await hitsAt(table), 56);
});

test("a table is followed through a proxy that passes no WebSockets", async () => {
  proxy.passesWebSockets = false;
  const { table, page } = await readyToDamage();
  await server.api(`/tables/${table}/commands`, { command: "damage raglin 3" });
  await shownHits(page, 60);
  assert.equal(await page.locator("#banner").textContent(), "");
});

test("eight windows of one browser all follow a table, and all can act", async () => {
  const table = await server.openTable([raglin], ["orc"]);
  const first = await visit(browser, server.url);
  const windows = [first, ...(await Promise.all(Array.from({ length: 7 }, () => first.context().newPage())))];
  for (const page of windows) await page.goto(`${server.origin}/tables/${table}`);
  for (const page of windows) {
    await page.getByLabel("A command").fill("damage raglin 1");
    await press(page, "Send");
  }
  await Promise.all(windows.map((page) => shownHits(page, 63 - 8)));
});

test("a player is told that the table is closed or his link revoked, and an Undo lets him back", async () => {
  const table = await server.openTable([raglin], ["orc"]);
  const [ann, gm] = [await visit(browser, server.invitation, PHONE), await open("/tables")];
  await ann.getByLabel("Your name").fill("Ann");
  await go(ann, "Join", `${server.origin}/`);
  await ann.locator(`#c${raglin}`).getByRole("button", { name: "Play this one" }).click();
  await ann.waitForURL(/characters/);
  await ann.goto(`${server.origin}/tables/${table}`);
  await openTab(ann, "Log");
  await ann.getByLabel("What you say").fill("half a thought");

  await press(gm.locator(`#t${table}`), /^Close/);
  await ann.getByText("The GM has closed this table.").waitFor();
  await press(gm.locator("#notice"), "Undo");
  assert.equal(await ann.getByLabel("What you say").inputValue(), "half a thought");

  await gm.goto(`${proxy.origin}/settings`);
  await press(gm, "Revoke Ann");
  await banner(ann, "Your link has been revoked");
  await press(gm.locator("#notice"), "Undo");
  await ann.locator("#banner").getByText("revoked").waitFor({ state: "hidden" });
});

test("an upload that is too large, or is not UTF-8, is refused for that reason", async () => {
  const page = await open("/");
  const upload = async (name, buffer, reason) => {
    await page.getByLabel("Import a file").setInputFiles({ name, mimeType: "text/plain", buffer });
    await page.locator("#notice.bad").getByText(reason).waitFor();
  };
  await upload("huge.toml", Buffer.alloc(5 << 20, "#"), "huge.toml is too large: the limit here is 4 MB");
  await upload("wide.toml", Buffer.from('\ufeffformat = 1\nname = "Zoé"', "utf16le"), /wide.toml.*not UTF-8.*UTF-16/i);
  proxy.largest = 1000;
  await upload("long.toml", Buffer.alloc(2000, "#"), "too large for the proxy");
  assert.equal(await page.locator("#banner").textContent(), "");
});

test("a long note that is refused by the proxy stays, marked as not saved", async () => {
  const page = await open(`/characters/${raglin}`);
  proxy.largest = 1000;
  await enter(page, "Notes", "word ".repeat(400));
  await page.getByText("Not saved. That is too large for the proxy").waitFor();
  proxy.largest = Infinity;
  await press(page, "Save mine");
  assert.match((await stored()).text, /(word ){399}/);
});
