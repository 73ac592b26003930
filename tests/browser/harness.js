// Starts the real program and a real Chromium. NOVUS_BIN and CHROMIUM name them if they are not in the usual places.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const BIN = process.env.NOVUS_BIN ?? "target/debug/novus";
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const DESKTOP = { viewport: { width: 1280, height: 860 } };

export class Server {
  data = mkdtempSync(join(tmpdir(), "novus-"));
  port = 0;

  constructor(...flags) {
    // Unseeded dice would fail a test now and then.
    this.flags = ["--seed", "1", ...flags];
  }

  async start() {
    const flags = ["serve", "--json", "--no-open", "--data", this.data, "--port", String(this.port), ...this.flags];
    this.process = spawn(BIN, flags, { stdio: ["ignore", "pipe", "inherit"] });
    let text = "";
    for await (const line of createInterface(this.process.stdout)) {
      text += line;
      if (line === "}") break;
    }
    const { url, invitation } = JSON.parse(text);
    const { origin, port } = new URL(url);
    // Players come in by loopback too, so that no test depends on this machine's network.
    Object.assign(this, { url, origin, port, invitation: invitation && `${origin}/join${new URL(invitation).search}` });
    return this;
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  /** Calls the API as the GM. */
  async api(path, body, method = body ? "POST" : "GET") {
    const headers = { authorization: `Bearer ${new URL(this.url).searchParams.get("key")}` };
    const response = await fetch(`${this.origin}/api/v1${path}`, { method, headers, body: body && JSON.stringify(body) });
    assert.ok(response.ok, `${path}: ${response.status} ${response.ok ? "" : await response.text()}`);
    return response.json();
  }

  /** Stores one of the sample characters, and gives its id. */
  async store(sample) {
    return (await this.api("/characters", { text: readFileSync(`samples/${sample}.toml`, "utf8") })).id;
  }

  /** Opens a table at which these stored characters and creatures meet, and gives its id. */
  async openTable(heroes, foes, commands = []) {
    const sides = [["Party", heroes.map((id) => `${id}.toml`)], ["Foes", foes]];
    const lines = sides.map(([name, members]) => `[[side]]\nname = "${name}"\nmembers = ${JSON.stringify(members)}`);
    return (await this.api("/tables", { encounter: ["format = 1", 'name = "A test"', ...lines].join("\n"), commands })).id;
  }

  async stop() {
    await this.kill();
    rmSync(this.data, { recursive: true });
  }
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-background-networking"] });
}

/** A browser of its own, whose script errors and policy violations are kept in `page.faults`. */
export async function visit(browser, url, options = DESKTOP) {
  const page = await (await browser.newContext(options)).newPage();
  page.faults = [];
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => page.faults.push(error.message));
  page.on("console", (line) => line.text().includes("Content Security") && page.faults.push(line.text()));
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  return page;
}

export const settled = (page) => page.locator("body:not(.busy)").waitFor({ state: "attached" });

export async function press(within, name) {
  await within.getByRole("button", { name, exact: typeof name === "string" }).first().click();
  await settled(within.page?.() ?? within);
}

/** On a phone. */
export const openTab = (page, name) => page.locator(".tabs").getByRole("button", { name }).click();

/** The pixels at which a spot of the map, in feet, now is. */
export function onScreen(page, [x, y]) {
  return page.locator("#board").evaluate((board, spot) => new DOMPoint(...spot).matrixTransform(board.getScreenCTM()).toJSON(), [x, y]).then(({ x, y }) => ({ x, y }));
}

/** Selects a fighter on the GM's screen, and gives the controls for him. */
export async function select(page, name) {
  await press(page.locator("#fighters"), name);
  await page.locator("#selected").getByRole("heading", { name, exact: true }).waitFor();
  return page.locator("#dock");
}

/** Presses a button that leads to another page. */
export async function go(page, name, url) {
  await page.getByRole("button", { name }).first().click();
  await page.waitForURL(url);
}

export async function enter(within, label, value) {
  const field = within.getByLabel(label, { exact: true }).first();
  await field.fill(String(value));
  await field.blur();
  await settled(within.page?.() ?? within);
}

/** The remark beside a field, once it has one. */
export async function remarkOn(field) {
  await field.and(field.page().locator("[aria-invalid]")).waitFor();
  return field.page().locator(`#${await field.getAttribute("aria-describedby")}`);
}

export async function choose(within, label, value) {
  await within.getByRole("combobox", { name: label }).first().selectOption(value);
  await settled(within.page?.() ?? within);
}

/** The text of a page as it prints, without its spaces, and how many sheets that takes. */
export async function printed(page, format) {
  const text = execFileSync("pdftotext", ["-raw", "-", "-"], { input: await page.pdf({ format }), encoding: "utf8" });
  return { pages: text.split("\f").length - 1, letters: text.normalize("NFKC").replace(/\s/g, "") };
}
