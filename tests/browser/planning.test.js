import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, Server, choose, go, launch, press, visit } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([new Server().start(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

test("a player asks for a hint on a phone, and declares its first plan", async () => {
  const table = await server.openTable([await server.store("raglin")], ["goblin"], ["reveal goblin", "auto goblin", "go"]);
  const page = await visit(browser, `${server.origin}/tables/${table}`, PHONE);
  await press(page, "Hint");
  const best = page.locator("#hint button").first();
  assert.match(await best.innerText(), /on Goblin[^]*9\d%/);
  await best.tap();
  await page.getByText(/^Raglin declares: /).first().waitFor({ state: "attached" });
  assert.equal(await page.locator("#hint").count(), 0);
});

test("ticking scenes plays them in a row, and the rest between them can be changed", async () => {
  const page = await visit(browser, server.url);
  await go(page, "Play the sample", /tables/);
  await page.goto(`${server.origin}/encounters`);
  await page.getByRole("link", { name: "Can they get through?" }).click();
  await page.getByRole("checkbox").first().check();
  await page.waitForURL(/scene=/);
  await page.getByText("Tick two or more scenes").waitFor();
  await page.getByRole("checkbox").nth(1).check();
  await page.locator("#stages li").nth(1).getByText("get past it").waitFor();
  await choose(page, "Rest between them", "8 hours");
  await page.waitForURL(/rest=8/);
  await page.locator("#stages li").nth(1).getByText(/They come in with/).waitFor();
});

test("a figure of a trap that was refused stays in its field when the page is drawn again", async () => {
  const page = await visit(browser, server.url);
  await page.goto(`${server.origin}/encounters`);
  const scenes = await page.locator('a[href^="/encounters/"]').evaluateAll((links) => links.map((link) => link.href));
  const damage = page.locator("details[id^=trap-] [name=damage]").first();
  for (const scene of scenes) if ((await damage.count()) === 0) await page.goto(scene);
  await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
  await damage.fill("");
  await damage.press("Enter");
  await page.locator(".remark", { hasText: "Not saved." }).waitFor();
  // A field that will not do has the whole page drawn again.
  await page.getByLabel("Party wins, %").fill("1.5");
  await press(page, "Find it");
  await page.locator(".remark", { hasText: "whole number" }).waitFor();
  assert.equal(await damage.inputValue(), "");
});
