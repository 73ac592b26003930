import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { startFirefox } from "./engines/firefox.js";
import { testJourneys } from "./engines/journeys.js";
import { LAPTOP, PHONE, Screen } from "./engines/screen.js";

/** In centimetres. */
const PAPERS = { A4: { width: 21, height: 29.7 }, Letter: { width: 21.59, height: 27.94 } };
const HEADINGS = ["Attacks", "Magic", "Moves", "Skills", "Talents", "Kit and notes"];

const party = testJourneys("Firefox", {
  openLaptop: () => Screen.open(startFirefox, LAPTOP),
  openPhone: () => Screen.open(startFirefox, PHONE),
});

/** The lines of each page of a character's sheet, laid out as they are on paper. */
async function printedSheet(id, paper) {
  await party.gm.visit(`${party.server.origin}/characters/${id}`);
  const text = execFileSync("pdftotext", ["-layout", "-", "-"], { input: await party.gm.print(paper), encoding: "utf8" });
  return text.split("\f").slice(0, -1).map((page) => page.trim().split(/\s*\n\s*/));
}

// WebKitGTK's driver cannot print.
test("Firefox: every level 1 sample prints on one page, with its skills side by side", async () => {
  const samples = readdirSync("samples").filter((file) => file.endsWith("-1.toml"));
  assert.equal(samples.length, 8);
  for (const file of samples) {
    const id = await party.server.store(file.replace(".toml", ""));
    for (const [format, paper] of Object.entries(PAPERS)) {
      const pages = await printedSheet(id, paper);
      assert.equal(pages.length, 1, `${file} on ${format}`);
      const bonusesOn = (line) => line.match(/\s[+-]\d/g)?.length;
      assert.ok(pages[0].some((line) => line.startsWith("Acrobatics") && bonusesOn(line) > 1), `${file} on ${format}`);
    }
  }
});

test("Firefox: no heading is left at the foot of a page, wherever the page ends", async () => {
  const id = await party.server.store("dual-mage-5");
  // Pages of these heights end all down the sheet.
  for (let height = 14; height < 22; height += 0.5) {
    const pages = await printedSheet(id, { width: 21, height });
    assert.ok(pages.length > 1);
    for (const lines of pages) assert.ok(!HEADINGS.includes(lines.at(-1)), `${lines.at(-1)} on paper ${height} cm high`);
  }
});
