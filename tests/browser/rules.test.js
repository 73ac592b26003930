import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { BIN, PHONE, Server, launch, printed, settled, visit } from "./harness.js";

let server, browser;
before(async () => ([server, browser] = await Promise.all([new Server().start(), launch()])));
after(() => Promise.all([browser.close(), server.stop()]));

async function sheetOf(sample, options) {
  const page = await visit(browser, server.url, options);
  await page.goto(`${server.origin}/characters/${await server.store(sample)}`);
  return page;
}

test("a term opens over the sheet on a tap or a double tap, and leads to other terms", async () => {
  const page = await sheetOf("raglin", PHONE);
  const sheet = page.url();
  const meaning = page.getByRole("dialog", { name: "Meaning" });
  const def = page.getByRole("link", { name: "DEF", exact: true }).first();

  await def.tap();
  await meaning.getByRole("heading", { name: /DEF/ }).waitFor();
  await meaning.getByRole("link", { name: "Spd", exact: true }).tap();
  await meaning.getByRole("heading", { name: /Speed/ }).waitFor();
  await meaning.getByRole("button", { name: "Close" }).tap();
  await meaning.waitFor({ state: "hidden" });

  await def.dblclick({ delay: 60 });
  await meaning.getByRole("heading", { name: /DEF/ }).waitFor();
  assert.equal(page.url(), sheet);
  assert.deepEqual(page.faults, []);
});

test("a figure's terms stay open while the sheet is redrawn, and close if their panel is shut", async () => {
  const page = await sheetOf("raglin");
  const sum = page.getByRole("dialog", { name: "Str 17" });
  await page.getByRole("button", { name: /^Str 17/ }).click();
  await sum.getByText("Raw Stat").waitFor();

  const table = await server.openTable([page.url().split("/").pop()], ["orc"]);
  await server.api(`/tables/${table}/commands`, { command: "damage raglin 3" });
  await page.locator("#figures").getByText("now 60").waitFor();
  assert.ok(await sum.isVisible());

  await page.setViewportSize(PHONE.viewport);
  await page.locator("dialog[open]").waitFor({ state: "detached" });
});

test("a figure shows its terms on a sheet that has been saved as a file, which has no script", async () => {
  const file = join(server.data, "raglin.html");
  execFileSync(BIN, ["sheet", "samples/raglin.toml", "--html", file, "--data", server.data], { stdio: "ignore" });
  const page = await visit(browser, `file://${file}`, PHONE);
  const sum = page.getByRole("dialog", { name: "Hits 63" });
  await page.locator("#hits .figure").tap();
  await sum.getByText("Combat Training I").waitFor();
  await sum.getByRole("button", { name: "Close" }).tap();
  await sum.waitFor({ state: "hidden" });
});

test("a spell's CTN, SP, damage and chance follow its Casting Options", async () => {
  const page = await sheetOf("ysolde");
  const bolt = page.locator("#spell-arcane-bolt");
  const chance = async () => parseInt(await bolt.locator(".cast small").innerText());
  const plain = await chance();

  await bolt.getByText("Casting Options").click();
  await bolt.getByLabel("Increased Base Damage").selectOption("2");
  // The bolt has CTN 16, 1 SP and Base Damage 4. Each step adds 4, 2 and 1.
  await bolt.getByRole("button", { name: /^Arcane Bolt CTN 24/ }).waitFor();
  await settled(page);
  assert.match(await bolt.innerText(), /5 SP[^]*Base Damage 6/);
  assert.ok((await chance()) < plain);
  assert.equal(await page.getByLabel("SP now").inputValue(), "22");
});

test("every level 1 sample prints on one page", async () => {
  const samples = readdirSync("samples").filter((file) => file.endsWith("-1.toml"));
  assert.equal(samples.length, 8);
  for (const file of samples) {
    const page = await sheetOf(file.replace(".toml", ""));
    for (const format of ["A4", "Letter"]) assert.equal((await printed(page, format)).pages, 1, `${file} on ${format}`);
    await page.close();
  }
});

test("on paper there is room above a name for the accents on its capitals", async () => {
  const { id } = await server.api("/characters", { text: 'format = 1\nname = "Ǻsa Ếlan"' });
  const page = await visit(browser, server.url);
  await page.goto(`${server.origin}/characters/${id}`);
  await page.emulateMedia({ media: "print" });
  const inkTop = await page.locator("h1").evaluate((heading) => {
    const pen = document.createElement("canvas").getContext("2d");
    const { fontWeight, fontSize, fontFamily } = getComputedStyle(heading);
    pen.font = `${fontWeight} ${fontSize} ${fontFamily}`;
    const ink = pen.measureText(heading.textContent);
    const line = document.createRange();
    line.selectNodeContents(heading);
    return line.getBoundingClientRect().top + ink.fontBoundingBoxAscent - ink.actualBoundingBoxAscent;
  });
  assert.ok(inkTop >= 0, `${inkTop}`);
});
