// A GM corrects and adds to the rules in forms, and pastes a whole PDF.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { BIN, PHONE, Server, choose, go, launch, press, settled, visit } from "./harness.js";
import { ENTRIES, HTML, RANK_PRICES } from "./invented-book.js";

let server, browser;
before(async () => (browser = await launch()));
after(() => browser.close());
beforeEach(async () => (server = await new Server().start()));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await server.stop();
});

const open = (path, options) => visit(browser, server.origin + path, options);
const rule = async (kind, id) => (await server.api(`/rules?query=${id}`)).entries.find((it) => it.kind === kind && it.id === id);
const field = (page, name) => page.locator(`[name="${name}"]:visible`);

test("a Move is made on a phone, with its effect put together from menus and read back as it is made", async () => {
  const page = await open("/entries/move", PHONE);
  await field(page, "moves._.name").fill("Blunt Shot");
  await field(page, "moves._.cost").fill("3");
  await press(page, "Remove melee");
  await page.locator('[id="rows-moves._.with"] select').selectOption("ranged");
  await field(page, "moves._.ap").fill("3");
  await press(page, "Add an effect");
  await field(page, "moves._.effects._1.does.0").selectOption("condition");
  await field(page, "moves._.effects._1.does.0.condition").selectOption("dazed");
  await press(page, "Add a Save");
  await field(page, "moves._.effects._1.save.stat").selectOption("con");
  await field(page, "moves._.effects._1.save.tn.number").fill("15");
  await page.locator("#preview").getByText("must make a Con Save (TN 15) or be dazed").waitFor();
  await page.locator("#prices").getByText(/CP/).first().waitFor({ timeout: 90_000 });
  await go(page, /^Save$/, /move.blunt-shot/);
  assert.match((await rule("move", "blunt-shot")).effects[0], /Con Save \(TN 15\) or be dazed/);
  assert.deepEqual(page.faults, []);
});

test("a class's Favored skills are replaced from a picker", async () => {
  const page = await open("/rules/class.thief");
  await page.getByRole("link", { name: "Edit" }).click();
  await press(page, "Remove Stealth");
  await choose(page, /Add .*Favored/, "riding");
  await page.getByRole("button", { name: "Remove Riding" }).waitFor();
  await press(page, "Save");
  const { favored } = await rule("class", "thief");
  assert.deepEqual([favored.riding, Boolean(favored.stealth)], [true, false]);
});

test("a tab that was opened before another's save does not undo it", async () => {
  const [older, newer] = [await open("/entries/move.jab"), await open("/entries/move.jab")];
  await field(newer, "moves.jab.ab").fill("5");
  await press(newer, "Save");
  await field(older, "moves.jab.def").fill("3");
  await field(older, "moves.jab.def").press("Enter");
  await older.locator("#notice").getByText("saved").waitFor();
  const { ab, def } = await rule("move", "jab");
  assert.deepEqual([ab, def], [5, 3]);
});

test("a tap on a mark corrects that figure where it stands, and Undo takes it back", async () => {
  const page = await open("/rules/move.feint");
  const before = (await rule("move", "feint")).ab;
  await page.locator("dt:has-text('AB') + dd abbr.mark").click();
  const dialog = page.getByRole("dialog", { name: "Correct a stand-in" });
  await dialog.getByRole("textbox").fill("4");
  assert.equal(await dialog.locator("input, select").count(), 1);
  await press(dialog, "Matches my book");
  await page.locator("dt:has-text('AB') + dd:text-is('+4')").waitFor();
  await press(page.locator("#notice"), "Undo");
  await page.locator("dt:has-text('AB') + dd abbr.mark").waitFor();
  assert.equal((await rule("move", "feint")).ab, before);
  assert.deepEqual(page.faults, []);
});

test("a mark on a button corrects its entry, and presses nothing, once the GM has said that he is picking one", async () => {
  const id = await server.store("fighter-1");
  const page = await open(`/characters/${id}/build?step=race`, PHONE);
  await press(page, "Correct one");
  await page.locator("button[value='set|race|elf']").click();
  const dialog = page.getByRole("dialog", { name: "Correct a stand-in" });
  await dialog.waitFor();
  assert.equal(await dialog.locator("h2").first().textContent(), "Elf");
  assert.equal((await server.api(`/characters/${id}`)).revision, 1);
  assert.equal(await page.locator("[data-picks-mark]").getAttribute("aria-pressed"), "false");

  // She has no CP left, so this button is greyed.
  await page.goto(`${server.origin}/characters/${id}/build?step=talents`);
  await press(page, "Correct one");
  await page.locator("button:disabled:has(abbr.mark)").first().click({ force: true });
  await dialog.getByRole("button", { name: "Save my changes" }).waitFor();
});

test("a figure on a sheet leads to the stand-ins that it rests on, and a change to them is previewed", async () => {
  const page = await open(`/characters/${await server.store("fighter-1")}`);
  await page.locator("button:has(+ [data-figure='Perception'])").first().click();
  await page.getByText("Correct it from my book").locator("visible=true").click();
  await field(page, "skills.perception.stat").selectOption("str");
  await press(page, "Matches my book");
  // Her Wis of 12 gives +0, and her Str of 19 gives +3, beside 3 ranks bought and 2 from her Background.
  await page.locator("#question").getByText("Perception: 5 → 8").waitFor();
  await press(page, "Apply it");
  await page.locator("#notice").getByText("Saved").waitFor();
  assert.equal((await rule("skill", "perception")).stat, "str");
});

test("a stand-in that a scene's estimate rests on is corrected over the scene", async () => {
  await server.store("fighter-1");
  const page = await open("/encounters");
  await go(page, "New scene", /encounters\/./);
  for (const [side, name] of [[0, "Party"], [1, "Foes"]]) {
    await choose(page, `Add to ${name}`, "orc");
    await press(page.locator(`#side-${side}`), "Add");
  }
  await page.locator("#estimate > :not(.stale)").first().waitFor();
  await page.getByText(/This rests on \d+ stand-ins/).click();
  await page.locator("[data-at='combat.death_below']").click();
  await field(page, "combat.death_below").fill("-12");
  await press(page, "Matches my book");
  assert.equal((await rule("rule", "combat")).death_below, -12);
  assert.match(page.url(), /encounters/);
});

test("the way through the stand-ins goes from form to form, and shows its progress", async () => {
  await server.store("thief-1");
  const page = await open("/stand-ins", PHONE);
  const progress = async () => (await page.locator("#progress").innerText()).match(/\d+/g).map(Number);
  const [settledAtFirst, , formsAtFirst] = await progress();
  await page.getByRole("link", { name: "Check the next" }).click();
  await go(page, "Matches my book", /saved=/);
  await settled(page);
  const [settledNow, , formsNow] = await progress();
  assert.deepEqual([settledAtFirst, settledNow > 0, formsNow], [0, true, formsAtFirst - 1]);
  await go(page, "Undo", /stand-ins\/[^?]+$/);
  await page.getByRole("heading", { name: "Skills", exact: true }).waitFor();
  assert.equal((await progress())[0], 0);
});

/** Those keys of a value that another has, at every depth. */
function partOf(value, like) {
  if (typeof like !== "object" || Array.isArray(like)) return value;
  return Object.fromEntries(Object.keys(like).map((key) => [key, partOf(value?.[key], like[key])]));
}

test("every entry of a two-column PDF is read from all its text", async (context) => {
  const page = await visit(browser, "about:blank");
  await page.setContent(HTML);
  const pdf = await page.pdf({ preferCSSPageSize: true });
  const folder = mkdtempSync(join(tmpdir(), "novus-"));
  context.after(() => rmSync(folder, { recursive: true }));
  const novus = (...words) => JSON.parse(execFileSync(BIN, [...words, "--json", "--data", folder], { maxBuffer: 1 << 26 }));

  // The first is the order in which the page was drawn, as a viewer's Select All gives it. The second has both columns on each line.
  for (const mode of ["-raw", "-layout"]) {
    const [text, pack] = [join(folder, "book.txt"), join(folder, `book${mode}.toml`)];
    writeFileSync(text, execFileSync("pdftotext", [mode, "-", "-"], { input: pdf }));
    const report = novus("import", text, "--out", pack);
    assert.equal(report.entries.length, ENTRIES.length + 1, mode);
    const { entries } = novus("rules", "--pack", pack);
    for (const { kind, id, expected, options } of ENTRIES) {
      const entry = entries.find((it) => it.kind === kind && it.id === id);
      assert.deepEqual(partOf(entry, expected), expected, `${mode}: ${id}`);
      assert.doesNotMatch(entry.text ?? "", /Fenland Companion|Rules of Play|\u00ad/, `${mode}: ${id}`);
      if (options) assert.deepEqual(Object.values(entry.options).map(({ ctn, sp }) => [ctn, sp]), options, `${mode}: ${id}`);
    }
    assert.deepEqual(entries.find((it) => it.kind === "rule" && it.id === "character").rank_prices, RANK_PRICES, mode);
  }

  // With no flag, it goes back and forth between the columns.
  await page.goto(`${server.origin}/import`);
  await page.getByRole("textbox").fill(execFileSync("pdftotext", ["-", "-"], { input: pdf, encoding: "utf8" }));
  await page.getByText("columns of this text may be mixed up").waitFor();
});
