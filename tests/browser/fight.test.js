import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { PHONE, Server, choose, go, launch, openTab, press, select, visit } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([new Server("--lan").start(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

const asked = (page, words) => page.locator("#prompt h2").getByText(words).waitFor();
const hits = (pages, who, figure) => Promise.all(pages.map((page) => page.locator(`#f-${who} .hits b`).getByText(figure, { exact: true }).waitFor({ state: "attached" })));

async function command(page, line) {
  await page.getByLabel("A command").fill(line);
  await press(page, "Send");
}

async function roll(page, what, faces) {
  await asked(page, what);
  await page.getByLabel("What the dice show").fill(faces);
  await press(page, "Enter");
}

async function join(name, hero, options) {
  const page = await visit(browser, server.invitation, options);
  await page.getByLabel("Your name").fill(name);
  await go(page, "Join", `${server.origin}/`);
  await page.getByRole("listitem").filter({ hasText: hero }).getByRole("button", { name: "Play this one" }).click();
  await page.waitForURL(/characters/);
  return page;
}

test("a GM and two players fight through a cancel, a spell, a Boon, an undo and a restart", async () => {
  const gm = await visit(browser, server.url);
  for (const name of ["raglin", "ysolde"]) {
    await gm.request.post(`${server.origin}/api/v1/characters`, { data: { text: readFileSync(`samples/${name}.toml`, "utf8") } });
  }
  const [ann, bob] = [await join("Ann", "Raglin"), await join("Bob", "Ysolde", PHONE)];
  const everyone = [gm, ann, bob];
  await gm.goto(`${server.origin}/tables`);
  await go(gm, "Open an empty table", /tables\/./);
  for (const page of [ann, bob]) {
    await page.goto(gm.url());
    await press(page, /^Sit down as/);
  }
  await choose(gm, "Creature", "zombie");
  await press(gm, "Add creatures");
  await command(gm, "dice all typed");
  await command(gm, "ask zombie cancel never");
  await command(gm, "ask raglin cancel ask");
  await press(gm, "Roll initiative");
  await roll(ann, "Raglin rolls", "2 3");
  await roll(bob, "Ysolde rolls", "4 4");
  await roll(gm, "Zombie rolls", "9 9");

  // Lowest first. An attack is one tap, and its odds are on the button: +12 needs 4 against DEF 16.
  await asked(bob, "Raglin is declaring");
  assert.match(await ann.getByRole("button", { name: "Broadsword: Zombie", exact: true }).innerText(), /8\d%/);
  await press(ann, "Broadsword: Zombie");
  await asked(bob, "Ysolde declares");
  await press(bob, "Change Arcane Bolt");
  await choose(bob, "Increased Base Damage", "2");
  await bob.locator("#spell-picker").getByText("CTN 24, 5 SP").waitFor();
  await press(bob, /^Cast Arcane Bolt/);
  await press(gm, "Target Raglin");
  await press(gm, "Bash: Raglin");

  // The zombie's 16 + 8 would hit DEF 23, but not the 26 of a Dodge.
  await asked(ann, "Cancel into a defence?");
  await press(ann, /^Basic Dodge/);
  await roll(gm, "Zombie rolls", "8 8");
  await ann.locator("#log").getByText("Zombie misses Raglin").waitFor();

  // 10, 9 and an exploding 5, with +10, make 34 against CTN 24. The server dies before the last die.
  await roll(bob, "casting roll", "10 9");
  await asked(bob, "exploding first die");
  await server.kill();
  await server.start();
  await roll(bob, "exploding first die", "5");
  // 6 Base and 18 over DEF 16, from 40. No Boon would change a bolt at a lone foe, so none is offered.
  await hits(everyone, "zombie", "16");

  // What Bob is typing outlives other people's changes, and an undo takes those back on every screen.
  await openTab(bob, "Log");
  await bob.getByLabel("What you say").fill("half a thoug");
  const dock = await select(gm, "Raglin");
  await dock.getByRole("spinbutton", { name: "Hits" }).fill("7");
  await press(dock, "Damage");
  await hits(everyone, "raglin", "56");
  await press(gm, "Undo");
  await hits(everyone, "raglin", "63");
  await bob.keyboard.type("ht");
  await bob.keyboard.press("Enter");
  await ann.locator("#log").getByText("Ysolde: half a thought").waitFor();

  // Ann's screen sleeps through a change, and catches up by itself.
  const sleep = (hidden) => ann.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
  await sleep(true);
  await command(gm, "damage raglin 5");
  await hits([gm], "raglin", "58");
  await sleep(false);
  await hits([ann], "raglin", "58");

  await press(gm, "End the fight");
  await press(gm, "Wrap up the fight");

  // 16 on the dice and her Perception are between 10 and 19 over the TN.
  await command(gm, "ysolde: skill perception tn 6");
  await roll(bob, "Ysolde rolls", "8 8");
  await asked(bob, "1 Boon Point");
  await press(bob, "Take those ticked");
  await bob.getByText("Nothing is ticked yet").waitFor();
  await bob.getByLabel(/Quickly Done/).check();
  await press(bob, "Take those ticked");
  await gm.locator("#log").getByText("Ysolde takes the Boon Quickly Done").waitFor();

  await openTab(bob, "Sheet");
  await bob.getByRole("link", { name: "Whole sheet" }).click();
  assert.equal(await bob.getByLabel("SP now").inputValue(), "17");
  await bob.getByText("205 XP").waitFor();
  assert.deepEqual(everyone.flatMap((page) => page.faults), []);
});

test("a foe who is too far for a walk and a sword is offered a run and a sword", async () => {
  // 17' to cover is 2 AP at a walk of 10', which leaves no time for a 4 AP sword, and 1 AP at a run.
  const commands = ["place dagna 0,0", "place zombie 22,0", "mod dagna by -50 initiative", "manual all", "go"];
  const table = await server.openTable([await server.store("fighter-1")], ["zombie"], commands);
  const gm = await visit(browser, server.url);
  await gm.goto(`${server.origin}/tables/${table}`);
  await press(gm.locator("#prompt"), /^Run up, then .*Broadsword/);
  await gm.locator("#log", { hasText: /Dagna Orrum declares: run toward Zombie for 1 AP, .*Broadsword/ }).waitFor();
});

test("with time for only a punch, the moves come first, and a surrender that ends the fight is put to the GM", async () => {
  const commands = ["place dagna 0,0", "place zombie 35,0", "mod dagna by -50 initiative", "manual all", "go"];
  const table = await server.openTable([await server.store("fighter-1")], ["zombie"], commands);
  const gm = await visit(browser, server.url);
  await gm.goto(`${server.origin}/tables/${table}`);
  const prompt = gm.locator("#prompt");
  await prompt.getByText("Little can be done to Zombie from here.").waitFor();
  assert.equal(await prompt.getByRole("button", { name: /Punch/ }).count(), 0);
  // 30' to cover, at 20' for each AP of running.
  assert.match(await prompt.locator("button", { hasText: "Run toward Zombie" }).innerText(), /2 AP, ends 5' away/);

  for (const line of ["surrender", "wait"]) await server.api(`/tables/${table}/commands`, { command: line });
  await gm.locator("#gave-up", { hasText: "Dagna Orrum fled or surrendered" }).waitFor();
});
