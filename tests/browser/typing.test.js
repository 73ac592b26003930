// What is typed stays until it is saved, and is never shown as saved when it is not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { Server, choose, enter, go, launch, press, remarkOn, select, settled, visit } from "./harness.js";

let server, browser;
before(async () => (browser = await launch()));
after(() => browser.close());
beforeEach(async () => (server = await new Server().start()));
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  await server.stop();
});

const open = (path) => visit(browser, server.origin + path);
const textOf = async (id) => (await server.api(`/characters/${id}`)).text;
const myBook = () => readFileSync(join(server.data, "packs/my-book.toml"), "utf8");
const undo = (page) => press(page.locator("#notice"), "Undo");

test("a note that is still being typed is saved by a reload, by Back, and by closing the tab", { timeout: 120_000 }, async () => {
  const id = await server.store("raglin");
  const page = await open("/");
  await page.getByRole("link", { name: "Raglin", exact: true }).click();
  await page.getByLabel("Notes").fill("First thought");
  await page.reload();
  await settled(page);
  assert.equal(await page.getByLabel("Notes").inputValue(), "First thought");
  assert.match(await textOf(id), /First thought/);

  await page.getByLabel("Notes").fill("Second thought");
  await page.goBack();
  await settled(page);
  assert.match(await textOf(id), /Second thought/);

  await page.goForward();
  await page.locator("body:not(.starting, .busy)").waitFor({ state: "attached" });
  await page.getByLabel("Notes").fill("Third thought");
  const next = await page.context().newPage();
  await page.close({ runBeforeUnload: true });
  let stored;
  do {
    // A closing tab has only a moment to send, so asking without a pause could take the processor from it.
    await next.waitForTimeout(250);
    stored = await server.api(`/characters/${id}`);
  } while (!stored.text.includes("Third thought"));

  // The closed tab never heard that it was saved, and its note must not come back over a later one.
  await server.api(`/characters/${id}`, { text: stored.text.replace("Third", "Fourth"), revision: stored.revision }, "PUT");
  await next.goto(`${server.origin}/characters/${id}`);
  await next.waitForFunction(() => document.querySelector("textarea").value === "Fourth thought");
});

test("a file that is being edited outlasts a reload, marked as not saved", async () => {
  const id = await server.store("raglin");
  const page = await open(`/characters/${id}/build?step=file`);
  const [editor, original] = [page.getByRole("textbox"), await textOf(id)];
  await editor.fill(`${original}# Mine\n`);
  await page.reload();
  assert.equal(await editor.inputValue(), `${original}# Mine\n`);
  assert.match(await (await remarkOn(editor)).innerText(), /^Not saved/);
  await press(page, "Discard mine");
  await undo(page);
  assert.equal(await editor.inputValue(), `${original}# Mine\n`);
  await press(page, "Discard mine");
  await page.reload();
  assert.equal(await editor.inputValue(), original);
});

test("a figure that is refused or overtaken is marked, and can be saved or put back", async () => {
  const id = await server.store("raglin");
  const [page, other] = [await open(`/characters/${id}`), await open(`/characters/${id}`)];
  const [fate, hits] = [page.getByLabel("Fate Points"), page.getByLabel("Hits now")];
  const fateBefore = await fate.inputValue();
  await enter(page, "Fate Points", -3);
  assert.match(await (await remarkOn(fate)).innerText(), /^Not saved\. This must be a whole number from 0/);
  await press(page, "Discard mine");
  assert.equal(await fate.inputValue(), fateBefore);

  await hits.fill("50");
  await enter(other, "Hits now", 30);
  await page.locator(".vitals").getByText("now 30").waitFor();
  await hits.blur();
  assert.match(await (await remarkOn(hits)).innerText(), /^Not saved\. What is stored has changed to “30”/);
  await enter(page, "Hits now", 51);
  assert.match(await textOf(id), /hits = 30/);
  await press(page, "Save mine");
  assert.match(await textOf(id), /hits = 51/);
  assert.equal(await page.locator(".remark").count(), 0);
});

test("letters in a number field do not wipe the number", async () => {
  const id = await server.store("raglin");
  const page = await open(`/characters/${id}/build?step=stats`);
  await page.getByLabel("Raw Con").fill("");
  await page.keyboard.type("e");
  await page.keyboard.press("Tab");
  assert.match(await (await remarkOn(page.getByLabel("Raw Con"))).innerText(), /Not saved\. Type a whole number/);
  assert.equal((await server.api(`/characters/${id}`)).revision, 1);
});

test("an entry's form keeps all that was typed when one field is refused, and so does a preview", async () => {
  await server.store("raglin");
  const page = await open("/entries/rule.character");
  const field = (key) => page.locator(`[name="character.${key}"]`);
  await field("starting_silver.number").fill("20 + 2d10");
  await field("xp_per_level").fill("seven");
  await field("xp_per_level").press("Enter");
  assert.match(await (await remarkOn(field("xp_per_level"))).innerText(), /Type a whole number/);
  assert.equal(await field("starting_silver.number").inputValue(), "20 + 2d10");
  await field("xp_per_level").fill("300");
  await field("xp_per_level").press("Enter");
  await page.locator("#notice").getByText("saved").waitFor();
  assert.equal(myBook().match(/=/g).length, 3);
  assert.match(myBook(), /starting_silver = "20 \+ 2d10"/);

  // A dearer Move changes Raglin, and so is previewed.
  await page.goto(`${server.origin}/packs/my-book/edit`);
  const dearer = `${myBook()}\n[moves.cut]\ncost = 15\n`;
  await page.getByRole("textbox").fill(dearer);
  await press(page, "Save");
  await press(page, "Leave things as they are");
  await remarkOn(page.getByRole("textbox"));
  assert.deepEqual([await page.getByRole("textbox").inputValue(), myBook().includes("cut")], [dearer, false]);
  await press(page, "Save");
  await press(page, "Apply it");
  await page.locator("#notice").getByText("Saved.").waitFor();
  assert.equal(myBook(), dearer);
  assert.equal(await page.locator(".remark").count(), 0);
});

test("a Casting Option is priced at once, on the sheet and at a table", async () => {
  const id = await server.store("ysolde");
  const page = await open(`/characters/${id}`);
  const bolt = page.locator("#spell-arcane-bolt");
  await bolt.getByText("Casting Options").click();
  await choose(bolt, "Increased Base Damage", "2");
  await bolt.getByRole("button", { name: /CTN 24/ }).waitFor();
  await press(bolt, "Cast Arcane Bolt");
  // The bolt's 1 SP, and 2 for each step of damage, from her 22.
  assert.equal(await page.getByLabel("SP now").inputValue(), "17");

  const table = await server.openTable([id], ["zombie"], ["auto foes", "go"]);
  await page.goto(`${server.origin}/tables/${table}`);
  await press(page, "Change Arcane Bolt");
  await choose(page, "Increased Base Damage", "2");
  await page.locator("#spell-price").getByText("CTN 24").waitFor();
});

test("what is being typed for a fighter stays, with the caret, when the fighters change places", async () => {
  const id = await server.store("raglin");
  const table = await server.openTable([id], ["orc", "goblin"], ["go", "init raglin 30", "init orc 20", "init goblin 10"]);
  const page = await open(`/tables/${table}`);
  const hits = (await select(page, "Goblin")).getByRole("spinbutton", { name: "Hits" });
  await hits.fill("1");
  for (const [initiative, place, digit] of [[40, "first", "2"], [1, "last", "3"]]) {
    await server.api(`/tables/${table}/commands`, { command: `init goblin ${initiative}` });
    await page.locator(`#f-goblin:${place}-child`).waitFor();
    await page.keyboard.type(digit);
  }
  assert.equal(await hits.inputValue(), "123");
});

test("a run of taps, or of Enters, is one", async () => {
  const ids = [await server.store("raglin"), await server.store("ysolde")];
  const table = await server.openTable(ids, ["orc"]);
  const page = await open("/");
  const { x, y } = await page.getByRole("button", { name: "Delete Raglin" }).boundingBox();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  for (let taps = 0; taps < 4; taps++) {
    await page.mouse.click(x + 5, y + 5);
    await page.clock.runFor(400);
    await page.locator("#notice").getByText("Raglin is deleted").waitFor();
  }
  await page.clock.resume();
  await settled(page);
  assert.deepEqual((await server.api("/characters")).characters.map(({ name }) => name), ["Ysolde"]);

  await page.goto(`${server.origin}/tables/${table}`);
  await page.getByText("Add fighters").click();
  await page.locator("#add-creatures").getByLabel("How many").focus();
  const keyboard = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  for (const timestamp of [start, start + 0.3, start + 0.6]) {
    await keyboard.send("Input.dispatchKeyEvent", { type: "keyDown", key: "Enter", timestamp });
    await settled(page);
  }
  assert.equal((await server.api(`/tables/${table}`)).fighters.length, 4);
});

test("the builder's Undo says what it took back, which may be someone else's, and offers it again", async () => {
  const id = await server.store("raglin");
  await enter(await open(`/characters/${id}/build?step=name`), "Player", "The GM's");
  const page = await open(`/characters/${id}/build?step=race`);
  await press(page, "Undo");
  await page.locator("#notice").getByText("Undone: Set player.").waitFor();
  await press(page.locator("#notice"), "Redo");
  assert.match(await textOf(id), /The GM's/);
});

test("a new creature's name stays when another is chosen to start from", async () => {
  const page = await open("/entries/creature");
  const field = (label) => page.getByLabel(label, { exact: true }).first();
  await field("Name").fill("Mud Man");
  await choose(page, "Start from", "orc");
  assert.deepEqual([await field("Name").inputValue(), await field("Hits").inputValue()], ["Mud Man", "65"]);
});

test("whatever removes something offers an Undo that brings it back", async () => {
  const id = await server.store("raglin");
  const table = await server.openTable([id], ["orc", "goblin"], ["go", "condition orc stunned", "mod orc +2 attack"]);
  const page = await open("/encounters");
  await go(page, "Ambush", /encounters\/./);
  const encounter = new URL(page.url()).pathname;
  await press(page, "Add a side");
  await page.goto(`${server.origin}/packs`);
  await page.getByLabel("A new pack's name").fill("House");
  await press(page, "Make it");
  await page.goto(`${server.origin}/characters/${id}/build?step=levels`);
  await press(page, "Level up");
  await page.getByLabel("Rule").first().selectOption("spells-known");
  await press(page, "Waive");

  const builder = `/characters/${id}/build?step=`;
  const removals = [
    ["/", "Delete Raglin"],
    ["/encounters", /^Delete/],
    [encounter, /^Take Zombie out/],
    [encounter, "Remove the side"],
    ["/tables", /^Close/],
    ["/packs", "Use House"],
    ["/packs", "Delete House"],
    [`${builder}kit`, /^Drop/],
    [`${builder}skills&level=1`, /^Refund/],
    [`${builder}languages`, "Common"],
    [`${builder}stats`, "Roll all eight"],
    [`${builder}levels`, "Take level 2 away"],
    [`${builder}levels`, /^Withdraw/],
  ];
  // What a stream brings may not have come yet.
  const shown = () =>
    page.locator("main").evaluate((main) => {
      const streamed = [...main.querySelectorAll("#estimate, .worth")];
      return streamed.reduce((text, part) => text.replace(part.innerText, ""), main.innerText);
    });
  for (const [path, button] of removals) {
    await page.goto(server.origin + path);
    const before = (await shown()).trim();
    await press(page, button);
    await undo(page);
    assert.deepEqual((await shown()).split(/\s+/).filter(Boolean), before.split(/\s+/), `${path} ${button}`);
  }

  await page.goto(`${server.origin}/tables/${table}`);
  const dock = await select(page, "Orc");
  await dock.locator("summary").click();
  await dock.getByLabel("Condition").selectOption("stunned");
  const fighters = async () => (await server.api(`/tables/${table}`)).fighters;
  for (const [within, button] of [["#dock", "Lift"], ["#dock", "Clear"], ["#dock", "Remove"], ["#prompt", "End the fight"]]) {
    const before = await fighters();
    await press(page.locator(within), button);
    assert.notDeepEqual(await fighters(), before, button);
    await undo(page);
    assert.deepEqual(await fighters(), before, button);
  }
});

test("the GM restores the day's backup from his page, and can undo that", async () => {
  await server.store("raglin");
  const page = await open("/settings");
  while ((await page.locator("#kept li").count()) === 0) await page.reload();
  await server.store("ysolde");
  const names = async () => (await server.api("/characters")).characters.map(({ name }) => name);
  await press(page, /^Restore the backup of/);
  assert.deepEqual(await names(), ["Raglin"]);
  await undo(page);
  assert.deepEqual(await names(), ["Raglin", "Ysolde"]);

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download a backup").click()]);
  await server.store("thief-1");
  await page.getByLabel("A backup to restore").setInputFiles(await download.path());
  await press(page, "Restore it");
  assert.deepEqual(await names(), ["Raglin", "Ysolde"]);
});
