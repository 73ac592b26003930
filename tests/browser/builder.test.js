import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { BIN, PHONE, Server, choose, enter, go, launch, openTab, press, printed, settled, visit } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([new Server().start(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

const STAGES = {
  Who: ["Class", "School", "Race", "Background", "Stats", "Languages", "Name"],
  Training: ["Background ranks", "Katas"],
  "Spend CP": ["Best buys", "Skills", "Moves", "Magic"],
};

async function step(page, name) {
  const stage = Object.keys(STAGES).find((stage) => STAGES[stage].includes(name));
  await page.getByRole("navigation", { name: "Stages" }).getByRole("link", { name: stage ?? name }).click();
  if (stage) await page.getByRole("navigation", { name: "Steps" }).getByRole("link", { name: new RegExp(`^${name}( choices left)?$`) }).click();
}

async function blankSheet(options) {
  const page = await visit(browser, `${server.origin}/new-character`, options);
  await go(page, "Or start from a blank sheet", /build\?step=class/);
  return page;
}

const cp = async (page) => Number(await page.locator("#cp").textContent());

async function buy(page, name, price, times = 1) {
  for (let bought = 0; bought < times; bought++) await press(page, `Buy ${name} for ${price} CP`);
}

async function begin(options, name, cards, stats, languages) {
  const page = await blankSheet(options);
  await step(page, "Name");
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
  await step(page, "Background ranks");
  for (let rank = 0; rank < 3; rank++) await press(page, "One more rank in Basic Martial Arts");
  await step(page, "Katas");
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
  assert.match(await page.getByRole("dialog", { name: "Hits 56" }).innerText(), /Combat Training I\s+\+5/);
  await page.keyboard.press("Escape");
  await openTab(page, "Rolls");
  await press(page, /^Roll the Con Save, 68%/);
  assert.match(await page.locator("#notice").innerText(), /\+ 6, against TN 15/);
});

test("a Dual Mage is built from nothing, codifies a spell, casts it and rests", async () => {
  const cards = [["Race", "Human"], ["Background", "Villager"], ["Class", "Dual Mage"], ["School", "Wizardry", "Divine"]];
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
  const page = await blankSheet();
  await step(page, "Skills");
  await page.getByRole("button", { name: "Buy Axes" }).focus();
  for (let presses = 0; presses < 2; presses++) {
    await page.keyboard.press("Enter");
    await settled(page);
  }
  assert.equal(await cp(page), 26);
});

test("a good archer takes six taps on a phone, and comes with reasons", async () => {
  const page = await visit(browser, server.url, PHONE);
  for (const name of [/^Build a character/, /^Archer/, /^Elf/, /^Long Bow/, /^Deadly/]) await page.getByRole("link", { name }).first().click();
  await go(page, "Build it for me", /step=best/);
  await page.locator("#account").getByText("5 ranks of Bows").waitFor();
  const { sheet } = await server.api(`/characters/${page.url().match(/characters\/(\w+)/)[1]}`);
  assert.deepEqual([sheet.problems, sheet.open_choices, page.faults], [[], [], []]);
  assert.ok((await cp(page)) <= 1);
});

test("advice comes to an open page, the search finds any offer, and a best buy is one tap", async () => {
  // He has 3 CP left, so there is little to try.
  const text = readFileSync("samples/fighter-1.toml", "utf8").replace('"weapon-focus:broadsword"', "");
  const { id } = await server.api("/characters", { text });
  const page = await visit(browser, `${server.origin}/characters/${id}/build`, PHONE);
  const before = await cp(page);
  await page.locator("#footing[data-final]").waitFor({ timeout: 90_000 });
  assert.match(await page.locator("#best li").first().innerText(), /\+\d+\.\d ± \d+\.\d wins in 100/);

  await page.getByLabel("Find a skill, Talent, Move or spell").fill("war hammer");
  await page.locator("#step li", { hasText: "Bludgeons" }).getByText(/^For Ball & Chain/).waitFor();
  await page.getByLabel("Find a skill, Talent, Move or spell").fill("");
  await page.locator("#best").waitFor();
  await press(page.locator("#best"), /^Take/);
  assert.ok((await cp(page)) < before);
});

test("the pack editor says that a Move is too cheap while it is being typed", async () => {
  const page = await visit(browser, `${server.origin}/packs`);
  await page.getByLabel("A new pack's name").fill("homebrew");
  await press(page, "Make it");
  await page.getByRole("link", { name: "Edit its text" }).click();
  await page.locator("textarea").fill(readFileSync("tests/fixtures/cases/fights/heart-seeker-pack.toml", "utf8"));
  await page.locator("#prices").getByText("far too cheap").waitFor({ timeout: 90_000 });
});
