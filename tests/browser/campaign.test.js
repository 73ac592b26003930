// An evening of the sample adventure, and a GM's preparing of his own.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, Server, choose, enter, go, launch, openTab, press, settled, visit } from "./harness.js";

let server, browser, gm, ann;
before(async () => {
  [server, browser] = await Promise.all([new Server("--lan").start(), launch()]);
  gm = await visit(browser, server.url);
  ann = await visit(browser, server.invitation, PHONE);
  await ann.getByLabel("Your name").fill("Ann");
  await go(ann, "Join", `${server.origin}/`);
});
after(() => Promise.all([browser.close(), server.stop()]));

const unfold = (page, text) => page.locator("summary", { hasText: text }).first().click();

test("a player's phone follows the party from scene to scene, and her sheet follows the table", async () => {
  await go(gm, "Play the sample", /tables/);
  const command = (line) => server.api(`/tables/${gm.url().split("/").pop()}/commands`, { command: line });
  await ann.locator("li", { hasText: "Dagna Orrum" }).getByRole("button", { name: "Play this one" }).click();
  await ann.waitForURL(/characters/);
  const sheet = await ann.context().newPage();
  await sheet.goto(ann.url());
  await ann.getByRole("link", { name: "Table" }).click();
  await ann.getByText("Reeve Maud Alder").waitFor();

  await press(gm, "They find it");
  await unfold(ann, "Stash and shop");
  await ann.locator("#stash li summary", { hasText: "Healing" }).click();
  await press(ann.locator("#stash li", { hasText: "Healing" }), "Take");
  await openTab(sheet, "Kit");
  await sheet.locator("#belongings").getByText("×2").waitFor();
  await unfold(ann, "Buy");
  await press(ann.locator("#shop"), "Buy");
  await ann.locator("#shop").getByText("Choose one first.").waitFor();
  await choose(ann.locator("#shop"), "What", "bandages");
  await press(ann.locator("#shop"), "Buy");
  await gm.locator("#log").getByText("Dagna Orrum buys").waitFor();
  await ann.getByRole("link", { name: "Compare weapons and armor for Dagna Orrum" }).click();
  await unfold(ann, "Buy armor or a shield");
  await ann.locator("#stock-armor").getByText("The price is after trading in").first().waitFor();
  await ann.getByRole("link", { name: "Table" }).click();

  await press(gm, /^Next scene/);
  await ann.getByRole("heading", { name: "The marsh road" }).waitFor();
  assert.equal(await ann.title(), "The marsh road · Novus");
  assert.doesNotMatch(await ann.locator("main").innerText(), /bandit/i);
  await command("ask all fate never");
  await command("ask all boons auto");
  await unfold(gm, "Roll a skill or Save");
  await press(gm, "Ask the players to roll");
  await press(ann, "Roll for Dagna Orrum");
  await press(gm, "Roll for the rest");

  // She has 67 hits.
  await command("damage dagna-orrum 30");
  await openTab(sheet, "Play");
  await sheet.locator(".vitals").getByText("now 37").waitFor();
  await openTab(sheet, "More");
  await enter(sheet, "Hits now", 40);
  await gm.locator("#log").getByText("hits from 37 to 40").waitFor();
  await press(gm, "Undo");
  await openTab(sheet, "Play");
  await sheet.locator(".vitals").getByText("now 37").waitFor();

  await unfold(ann, "Spells, potions and First Aid");
  await press(ann, "use Healing: Dagna Orrum");
  await ann.locator("#notice").getByText("Dagna Orrum uses Healing").waitFor();
  await sheet.locator("#belongings").getByText("×2").waitFor({ state: "detached" });
  await sheet.close();

  await press(gm, "Reveal the hidden");
  for (const line of ["mod party by 60 def for 1 minute", "auto all"]) await command(line);
  await press(gm, "Roll initiative");
  await press(gm, "Wrap up the fight");
  await openTab(ann, "More");
  await ann.getByRole("link", { name: "Home" }).click();
  await ann.locator("#last-time").getByText("The party beat Bandit ×2").waitFor();
  assert.match(await ann.locator("#party li").first().innerText(), /^Dagna Orrum[^]*15\sXP/);
  assert.deepEqual([...gm.faults, ...ann.faults], []);
});

test("a second campaign has its own scenes and players, in a tab of its own", async () => {
  const first = await gm.context().newPage();
  await gm.goto(`${server.origin}/settings`);
  await gm.getByLabel("A new campaign's name").fill("Thursdays");
  await go(gm, "Start it", /campaign=/);
  await first.goto(`${server.origin}/?campaign=first`);

  await gm.getByRole("link", { name: "Scenes" }).click();
  await go(gm, "New scene", /encounters\/./);
  await enter(gm, "The place, as the players know it", "A well");
  await gm.getByLabel("To read out").fill("It is **deep**.");
  await choose(gm, "Add to Foes", "wolf");
  await press(gm.locator("#side-1"), "Add");
  await choose(gm, "Add to Foes", "goblin");
  await press(gm.locator("#side-1"), "Add");
  // Leaving the name saves it, and the tick is made while that is on its way.
  await unfold(gm, "Name, hiding and cover");
  await gm.getByLabel("Called").first().fill("Fang");
  await gm.getByLabel("Hidden", { exact: true }).first().click();
  await gm.locator("#side-1 li", { hasText: "Fang" }).locator(".tag", { hasText: "hidden" }).waitFor();
  await gm.getByLabel("Add a picture").setInputFiles({ name: "well.png", mimeType: "image/png", buffer: await gm.screenshot() });
  await gm.locator("img.scene").waitFor();
  await settled(gm);
  await go(gm, "Bring to the table", /tables/);

  await gm.getByRole("link", { name: "GM", exact: true }).click();
  const invitation = new URL(await gm.locator("#invitation").innerText()).search;
  await ann.goto(`${server.origin}/join${invitation}`);
  await ann.getByLabel("Your name").fill("Ann");
  await go(ann, "Join", `${server.origin}/`);
  await ann.getByRole("link", { name: "Table", exact: true }).click();
  await ann.locator("#scene strong").getByText("deep").waitFor();
  assert.doesNotMatch(await ann.locator("main").innerText(), /Fang/);
  assert.ok(await ann.locator("img.scene").evaluate((picture) => picture.decode().then(() => picture.naturalWidth > 0)));

  // Her first invitation takes her back to the hero that she had.
  await ann.goto(server.invitation);
  await ann.getByRole("link", { name: "Build Dagna Orrum" }).waitFor();
  await first.getByRole("link", { name: "Scenes" }).click();
  await first.getByText("1. The village").waitFor();
  await gm.goto(`${server.origin}/settings?campaign=${new URL(gm.url()).searchParams.get("campaign")}`);
  await gm.goto(server.origin);
  await gm.getByRole("heading", { name: "Thursdays" }).waitFor();
  assert.deepEqual([...gm.faults, ...ann.faults], []);
});
