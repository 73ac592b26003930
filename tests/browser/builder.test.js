import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { BIN, PHONE, Server, choose, enter, go, launch, openTab, press, printed, settled, visit } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([new Server().start(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

const step = (page, name) => page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name }).click();
const cp = async (page) => Number(await page.locator("#cp").textContent());

async function buy(page, name, price, times = 1) {
  for (let bought = 0; bought < times; bought++) await press(page, `Buy ${name} for ${price} CP`);
}

async function begin(options, name, cards, stats, languages) {
  const page = await visit(browser, server.url, options);
  await go(page, "Build a character", /build/);
  await enter(page, "Name", name);
  for (const [title, ...picks] of cards) {
    await step(page, title);
    for (const pick of picks) await press(page, new RegExp(`^${pick}`));
  }
  await step(page, "Stats");
  await press(page, "Roll all eight");
  for (const [stat, value] of Object.entries(stats)) await enter(page, `Raw ${stat}`, value);
  await step(page, "Languages");
  for (const language of languages) await press(page.locator("#spoken"), language);
  await press(page.locator("#written"), "Common");
  await step(page, "Kit");
  await press(page, "Take the class's kit");
  return page;
}

/** Reloads, exports, has the command line check the file, imports it again, and prints it. */
async function roundTrip(page, expected, words) {
  await page.reload();
  await page.getByRole("link", { name: "Sheet", exact: true }).click();
  await page.waitForURL(/characters\/\w+$/);
  if (await page.locator(".tabs").isVisible()) await openTab(page, "More");
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: "Export" }).click()]);
  const file = join(server.data, download.suggestedFilename());
  writeFileSync(file, `# A comment of my own\n${readFileSync(await download.path(), "utf8")}`);
  const sheet = JSON.parse(execFileSync(BIN, ["sheet", file, "--json", "--data", server.data]));
  assert.deepEqual({ level: sheet.level, hits: sheet.hits, spent: sheet.cp.spent, problems: sheet.problems }, { ...expected, problems: [] });

  const first = page.url();
  await page.goto(server.url);
  await page.getByLabel("Import a file").setInputFiles(file);
  await page.waitForURL(/characters/);
  assert.notEqual(page.url(), first);
  assert.equal(await (await fetch(`${page.url()}/export`)).text(), readFileSync(file, "utf8"));
  for (const format of ["A4", "Letter"]) {
    const { letters } = await printed(page, format);
    for (const word of words) assert.ok(letters.includes(word.replace(/\s/g, "")), `${word} on ${format}`);
    assert.ok(!letters.includes("Export"));
  }
  assert.deepEqual(page.faults, []);
}

test("a Martial Artist is built from nothing on a phone, levelled, exported, imported and printed", async () => {
  const cards = [["Race", "Human"], ["Background", "Tribal"], ["Class", "Martial Artist"]];
  const page = await begin(PHONE, "Æðelwyn", cards, { Con: 14, Str: 16, Spd: 16 }, ["Common", "Elvish"]);
  await step(page, "Training");
  await choose(page, "A Combat Skill or Craft", "basic-martial-arts");
  for (let rank = 0; rank < 3; rank++) await press(page, "Add a rank");
  await press(page.locator("#katas"), "Sai");
  await step(page, "Skills");
  await buy(page, "Sanju", 1, 3);
  assert.ok(await page.getByRole("button", { name: "Buy Sanju" }).isDisabled());
  await page.getByText("cannot pass Basic Martial Arts, which has 3").waitFor();
  await buy(page, "Basic Martial Arts", 1, 2);
  await buy(page, "Basic Martial Arts", 2);
  await buy(page, "Sanju", 1, 2);
  assert.equal(await cp(page), 30 - 5 - 4);
  await press(page, "Refund Sanju");
  assert.equal(await cp(page), 22);
  await press(page, "Undo");
  assert.equal(await cp(page), 21);
  // The class's 5 points pay for these two, at 3 and 2; the third is bought with CP.
  await step(page, "Moves");
  await buy(page, "Stunning Strike", 0);
  await buy(page, "Legsweep", 0);
  await buy(page, "Flying Kick", 3);
  await step(page, "Levels");
  await press(page, "Level up");
  assert.equal(await cp(page), 18 + 15);
  await step(page, "Stats");
  await choose(page, "The stat that rises at level 2", "con");
  // 20, Con 15, Str 16, and 5 from Combat Training I.
  await roundTrip(page, { level: 2, hits: 56, spent: 12 }, ["Æðelwyn", "Flying Kick", "Stunning Strike", "Sai"]);

  await page.getByRole("button", { name: /^Hits 56/ }).click();
  assert.match(await page.locator(":popover-open").innerText(), /Combat Training I\s+\+5/);
  await page.keyboard.press("Escape");
  await openTab(page, "Rolls");
  await press(page, /^Roll the Con Save, 68%/);
  assert.match(await page.locator("#notice").innerText(), /\+ 6, against TN 15/);
});

test("a Dual Mage is built from nothing, codifies a spell, casts it and rests", async () => {
  const cards = [["Race", "Human"], ["Background", "Villager"], ["Class", "Dual Mage", "Wizardry", "Divine"]];
  const page = await begin(undefined, "Ярослава", cards, { Con: 10, Str: 10, Int: 19 }, ["Common", "Halfling"]);
  await step(page, "Skills");
  await buy(page, "Spellcasting: Wizardry", 1, 5);
  await buy(page, "Spellcasting: Divine Magic", 1, 2);
  await step(page, "Magic");
  // A Minor Adept pays 1 less than SP + 3.
  await buy(page, "Arcane Bolt", 3);
  await buy(page, "Blessing", 5);
  await step(page, "Levels");
  await press(page, "Level up");
  await step(page, "Magic");
  await page.getByRole("link", { name: "Spell Bases" }).click();
  await buy(page, "Attack", 4);
  await page.getByLabel("More power").fill("1");
  // CTN 15, 1 for a bolt and 4 for the power: 2 SP, so 5 CP less 1.
  await page.getByText("CTN 20, 2 SP, for 4 CP").waitFor();
  await page.getByLabel("Its name").fill("Hornet");
  await press(page, "Codify it");
  assert.equal(await cp(page), 45 - 23);
  await roundTrip(page, { level: 2, hits: 40, spent: 23 }, ["Ярослава", "Hornet", "Blessing", "Increased Range"]);

  const full = Number(await page.getByLabel("SP now").inputValue());
  await press(page, "Cast Hornet");
  assert.equal(Number(await page.getByLabel("SP now").inputValue()), full - 2);
  await page.getByLabel("Time").fill("5 minutes");
  await press(page, "Rest");
  await page.reload();
  assert.equal(Number(await page.getByLabel("SP now").inputValue()), full - 1);
});

test("a long name, every Sanju Move and 20 spells all print, from the app and from the file", async () => {
  const rules = async (query) => (await (await fetch(`${server.origin}/api/v1/rules?query=${query}`)).json()).entries;
  const [moves, spells] = [(await rules("sanju"))[0].moves, (await rules("spells")).slice(0, 20)];
  const name = `Æðelwyn Ярослава 美咲 ${"W".repeat(60)}`;
  const ids = (entries) => JSON.stringify(entries.map((it) => it.id));
  const text = `format = 1\nname = "${name}"\nequipment.weapons = ["baton", "dagger", "quarterstaff", "sai"]
    [[level]]\nranks = { sanju = 5, basic-martial-arts = 5, spellcasting = 5 }\nmoves = { sanju = ${ids(moves)} }\nspells = ${ids(spells)}`;
  const { id } = await (await fetch(`${server.origin}/api/v1/characters`, { method: "POST", body: JSON.stringify({ text }) })).json();
  const [toml, html] = ["long.toml", "long.html"].map((file) => join(server.data, file));
  writeFileSync(toml, text);
  execFileSync(BIN, ["sheet", toml, "--html", html, "--data", server.data], { stdio: "ignore" });
  assert.doesNotMatch(readFileSync(html, "utf8"), /<script|<link|src=/);
  for (const [url, format] of [[`${server.origin}/characters/${id}`, "A4"], [`file://${html}`, "Letter"]]) {
    const { pages, letters } = await printed(await visit(browser, url), format);
    assert.ok(pages > 2);
    for (const word of [name, ...[...moves, ...spells].map((it) => it.name.replace("Weapon Kata:", ""))]) {
      assert.ok(letters.includes(word.replace(/\s/g, "")), `${word} on ${format}`);
    }
  }
});

test("the builder keeps the keyboard's place", async () => {
  const page = await visit(browser, server.url);
  await go(page, "Build a character", /build/);
  await step(page, "Skills");
  await page.getByRole("button", { name: "Buy Axes" }).focus();
  for (let presses = 0; presses < 2; presses++) {
    await page.keyboard.press("Enter");
    await settled(page);
  }
  assert.equal(await cp(page), 26);
});
