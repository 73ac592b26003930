import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { assertAccessible } from "./accessibility.js";
import { DESKTOP, PHONE, Server, choose, enter, go, launch, press, visit } from "./harness.js";
import { assertSuitsOldestPhone } from "./oldest/markup.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([new Server().start(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

test("the workshop estimates a fight, follows a change, and makes it as hard as asked", async () => {
  const page = await visit(browser, `${server.origin}/encounters`);
  const chance = (percent) => page.locator("#verdict").getByText(percent).waitFor();
  const even = /^[45]\d\./;
  await go(page, "New scene", /encounters\/./);
  await page.locator("#unfinished").getByText("nobody to fight").waitFor();
  for (const [side, name] of [[0, "Party"], [1, "Foes"]]) {
    await choose(page, `Add to ${name}`, "orc");
    await press(page.locator(`#side-${side}`), "Add");
  }
  await chance(even);
  await enter(page.locator("#side-0"), "How many", 3);
  await chance(/^(>?9[5-9]|100)\./);
  await page.getByLabel("Party wins, %").fill("50");
  await press(page, "Find it");
  assert.equal(await page.locator("#side-1").getByLabel("How many").inputValue(), "3");
  await chance(even);
});

test("a paste is shown before it is saved, and a pack is checked as it is typed", async () => {
  const page = await visit(browser, `${server.origin}/import`);
  const known = async (query) => (await (await fetch(`${server.origin}/api/v1/rules?query=${query}`)).json()).entries.find((it) => it.id === query);
  await page.getByRole("textbox").fill(readFileSync("tests/fixtures/paste/creature.txt", "utf8"));
  await press(page, "Read it");
  await page.getByRole("heading", { name: "Bog Lurker" }).waitFor();
  assert.equal(await known("bog-lurker"), undefined);
  await press(page, "Save these to my pack");
  assert.equal((await known("bog-lurker")).origin, "my-book");

  await page.goto(`${server.origin}/entries/creature?from=bog-lurker`);
  await page.getByLabel("Name", { exact: true }).first().fill("Elder Lurker");
  await page.getByLabel("Hits", { exact: true }).fill("120");
  await go(page, /^Save$/, /creature.elder-lurker/);
  assert.equal((await known("elder-lurker")).hits, 120);

  await page.goto(`${server.origin}/packs/my-book/edit`);
  const text = await page.getByRole("textbox").inputValue();
  await page.getByRole("textbox").fill(`${text}\n[moves.cut]\ncots = 2\n`);
  await page.locator("#checked").getByText("did you mean `cost`").waitFor();
  await page.getByRole("textbox").fill(`${text}\n[moves.cut]\ncost = 2\n`);
  await press(page, "Save");
  assert.equal((await known("cut")).cost, 2);
});

test("every page suits the oldest phone and passes the accessibility rules, light and dark", async () => {
  const page = await visit(browser, server.url);
  const made = async (from, button, to) => {
    await page.goto(server.origin + from);
    await go(page, button, to);
    return new URL(page.url()).pathname;
  };
  // The samples are offered only in a campaign that has no scenes.
  await page.goto(`${server.origin}/settings`);
  await page.getByLabel("A new campaign's name").fill("Thursdays");
  await go(page, "Start it", /campaign=/);
  const hero = await made("/", /Take Vesper.* 5/, /characters/);
  const steps = ["race", "class", "stats", "languages", "favored", "ranks", "best", "skills", "talents", "moves", "magic&list=bases", "kit", "levels", "file"];
  const paths = [
    ...["/", "/rules", "/rules?q=bolt", "/rules/guide.casting", "/rules/creature.orc", "/encounters", "/tables", "/settings", "/packs", "/import", "/stand-ins", "/nowhere", hero],
    ...["/entries", "/entries/creature?from=vampire-spawn", "/entries/spell.elemental-bolt", "/entries/move.choke-hold", "/entries/rule.character", "/stand-ins/skill.perception"],
    ...["", "?class=thief&race=elf", "?class=thief&race=elf&leaning=deadly"].map((query) => `/new-character${query}`),
    ...steps.map((step) => `${hero}/build?step=${step}`),
    await made("/", "Try one fight", /tables/),
    await made("/", "Play the sample", /tables/),
    await made("/encounters", "Ambush at the ford", /encounters\/./),
    ...["/journal", "/npcs"],
  ];
  for (const options of [{ ...PHONE, colorScheme: "dark" }, DESKTOP]) {
    const screen = await visit(browser, server.url, options);
    for (const path of paths) {
      await screen.goto(server.origin + path);
      await assertAccessible(screen);
      if (options.isMobile) await assertSuitsOldestPhone(screen);
    }
    assert.deepEqual(screen.faults, []);
  }
});
