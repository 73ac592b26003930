// The player's phone, the GM's laptop and the TV, in one fight.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { assertAccessible } from "./accessibility.js";
import { LAPTOP, PHONE, Server, go, launch, openTab, press, select, settled, visit } from "./harness.js";

let server, browser, gm, ann, table, raglin;
before(async () => {
  [server, browser] = await Promise.all([new Server("--lan").start(), launch()]);
  raglin = await server.store("raglin");
  table = await server.openTable([raglin], ["zombie", "zombie"], ["auto foes", "dice raglin typed", "ask raglin cancel never"]);
  gm = await visit(browser, server.url, LAPTOP);
  ann = await visit(browser, server.invitation, { ...PHONE, colorScheme: "dark" });
  await ann.getByLabel("Your name").fill("Ann");
  await go(ann, "Join", `${server.origin}/`);
  await go(ann, "Play this one", /characters/);
  for (const page of [gm, ann]) await page.goto(`${server.origin}/tables/${table}`);
});
after(() => Promise.all([browser.close(), server.stop()]));

const command = (line) => server.api(`/tables/${table}/commands`, { command: line });
const hitsOf = async (name) => (await server.api(`/tables/${table}`)).fighters.find((it) => it.name === name).hits;

/** Whether all of it is on the screen, and none is cut off by a part that scrolls. */
function isInView(locator) {
  return locator.evaluate((it) => new Promise((resolve) => {
    new IntersectionObserver(([{ intersectionRatio }]) => resolve(intersectionRatio > 0.99)).observe(it);
  }));
}

async function tapDice(...faces) {
  for (const face of faces) await ann.locator(".pad").getByRole("button", { name: face, exact: true }).tap();
}

test("a player's turn comes to the front, and real dice are tapped in", async () => {
  await openTab(ann, "Log");
  assert.doesNotMatch(await ann.title(), /Your turn/);
  await command("go");
  await ann.locator(".pad").waitFor();
  assert.match(await ann.title(), /^▶ Your turn/);
  assert.ok(await isInView(ann.getByRole("button", { name: "Enter" })));
  await assertAccessible(ann);

  await tapDice("10", "3", "Take the last die back", "10");
  assert.equal(await ann.getByLabel("What the dice show").inputValue(), "10 10");
  await press(ann, "Enter");
  assert.deepEqual(await ann.locator("#prompt .die").allTextContents(), ["10", "10"]);
  // One die is wanted at a time, so a second key corrects the first.
  await tapDice("9", "4");
  await press(ann, "Enter");
  await ann.locator("#prompt .die").nth(2).waitFor();
  await tapDice("4");
  await press(ann, "Enter");
  // 28 on the dice, and his +2.
  await gm.locator("#f-raglin .ip").getByText("30").waitFor();
});

test("a target and the best actions at him fit a small phone's first screen", async () => {
  await press(ann, "Target Zombie 2");
  const attack = ann.getByRole("button", { name: "Broadsword: Zombie 2", exact: true });
  assert.ok((await isInView(attack)) && (await isInView(ann.locator("#vitals"))));
  await assertAccessible(ann);
});

test("the GM has the order, the prompt, the log and a fighter's controls in view at once", async () => {
  const dock = await select(gm, "Zombie 1");
  const parts = [gm.locator(".order"), gm.locator("#prompt button.action").nth(2), gm.locator("#log"), dock.getByRole("button", { name: "Remove" })];
  assert.deepEqual(await Promise.all(parts.map(isInView)), [true, true, true, true]);
  assert.equal(await gm.evaluate(() => document.scrollingElement.scrollHeight), 768);
  await assertAccessible(gm);
});

test("keys damage the selected, undo it, and complete a command", async () => {
  await gm.reload();
  // A number that was given up is not added to.
  await gm.keyboard.type("d7");
  await gm.keyboard.press("Escape");
  await gm.keyboard.type("d5\n");
  await gm.locator("#f-zombie-1 .hits").getByText("35").waitFor();
  await gm.waitForTimeout(400);
  await gm.keyboard.press("u");
  await gm.locator("#f-zombie-1 .hits b").getByText("40").waitFor();
  await settled(gm);

  await gm.waitForTimeout(400);
  await gm.keyboard.type("/dama");
  await gm.locator("#completions").getByText("damage").waitFor();
  await gm.keyboard.press("Tab");
  await gm.keyboard.type("zombie-2 3");
  await press(gm, "Send");
  assert.equal(await hitsOf("Zombie 2"), 37);
});

test("an attack is one card with its dice, and the damage shows on the bar", async () => {
  for (const line of ["manual foes", "ask foes cancel never", "ask raglin boons never"]) await command(line);
  await press(ann, "Broadsword: Zombie 2");
  await tapDice("4", "7");
  const shown = gm.locator("#f-zombie-2 .change").getByText("17").waitFor();
  await press(ann, "Enter");
  // 11 and 12 against DEF 16: 10 Base and 7 Scaled.
  await shown;
  const card = gm.locator("#log .entry", { hasText: "Raglin hits Zombie 2" });
  assert.deepEqual(await card.locator(".die").allTextContents(), ["4", "7"]);
  assert.match(await card.innerText(), /Zombie 2 takes 17/);
  assert.doesNotMatch(await card.innerText(), /DEF 16/);
});

test("a portrait and a note reach the phone and the TV", async () => {
  const tv = await gm.context().newPage();
  await tv.goto(`${server.origin}/tables/${table}/tv`);
  await gm.locator("#dock summary").click();
  await gm.getByLabel("Upload a portrait").setInputFiles({ name: "zombie.png", mimeType: "image/png", buffer: await gm.screenshot() });
  assert.equal(await tv.locator("#f-zombie-2 img").evaluate((picture) => picture.decode().then(() => picture.naturalWidth)), 256);

  await openTab(ann, "Sheet");
  await gm.getByText("Show everyone a picture or a note").click();
  await gm.getByLabel("A note").fill("Keep out");
  await press(gm, "Show the note");
  for (const page of [ann, tv]) await page.locator("#handout").getByText("Keep out").waitFor();
  await assertAccessible(tv);
});

test("a whisper whose hearer has gone is not said to all", async () => {
  await gm.getByLabel("To whom").selectOption({ label: "Whisper to Raglin" });
  await gm.getByLabel("What you say").fill("The inn is a trap");
  await command("remove raglin");
  await gm.locator("#f-raglin").waitFor({ state: "detached" });
  assert.match(await gm.locator("#say option:checked").innerText(), /has gone/);
  await press(gm, "Say it");
  assert.doesNotMatch((await command("log 5")).text, /The GM: The inn/);
  await command("undo");
});

test("a sheet's first screen has its figures and attacks, and a search finds a roll", async () => {
  await ann.goto(`${server.origin}/characters/${raglin}`);
  for (const part of [ann.locator("#hits"), ann.locator("#attacks .roll").first()]) assert.ok(await isInView(part));
  await openTab(ann, "Rolls");
  await ann.getByLabel("Find a skill or a Save").fill("percep");
  assert.equal(await ann.locator("#sheet .roll:visible").count(), 1);
  await press(ann, /^Roll Perception/);
  await ann.locator("#notice .die").first().waitFor();
});

test("it can be put on a home screen", async () => {
  const devtools = await ann.context().newCDPSession(ann);
  const { errors, data, url } = await devtools.send("Page.getAppManifest");
  const manifest = JSON.parse(data);
  assert.deepEqual([errors, manifest.display], [[], "standalone"]);
  for (const address of [manifest.start_url, ...manifest.icons.map((icon) => icon.src)]) {
    assert.ok((await ann.request.get(new URL(address, url).href)).ok(), address);
  }
  assert.deepEqual([...gm.faults, ...ann.faults], []);
});
