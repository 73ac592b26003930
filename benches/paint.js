// Tap to paint, in Chromium with its CPU slowed. `cargo bench --bench web -- paint` runs this on the release build.
import { LAPTOP, PHONE, Server, go, launch, settled, visit } from "../tests/browser/harness.js";

const SLOWDOWN = 4;
const TAPS = 40;
/** A tap that came sooner would be taken for the second of a double tap. */
const BETWEEN_TAPS_MS = 700;

/** Runs in the page. It times the next tap to the end of the next frame, and of the one in which `selector` has changed. */
function watchFor(selector) {
  const shown = () => document.querySelector(selector)?.outerHTML;
  const before = shown();
  // A task that is posted from a frame's callback runs once that frame has been painted.
  const paint = () => new Promise(requestAnimationFrame).then(() => scheduler.postTask(() => performance.now(), { priority: "user-blocking" }));
  const change = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (shown() === before) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  });
  const tap = new Promise((resolve) => addEventListener("click", resolve, { once: true, capture: true }));
  window.painted = Promise.all([tap, tap.then(paint), change.then(paint)]).then(([{ timeStamp }, felt, done]) => {
    return { felt: felt - timeStamp, done: done - timeStamp };
  });
}

function summary(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const [median, ninetieth] = [0.5, 0.9].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(0));
  return `median ${median} ms, 90th percentile ${ninetieth} ms`;
}

/** `prepare` gives the button for each tap, and `changing` selects what shows its result. */
async function measure(name, page, changing, prepare) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  const times = [];
  for (let nth = 0; nth < TAPS; nth++) {
    const button = await prepare(nth);
    await page.waitForTimeout(BETWEEN_TAPS_MS);
    await button.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await button.boundingBox();
    await page.evaluate(watchFor, changing);
    await page.mouse.click(x + width / 2, y + height / 2);
    times.push(await page.evaluate(() => window.painted));
    await settled(page);
  }
  await devtools.detach();
  console.log(`${name}, of ${TAPS}`);
  console.log(`  the first paint: ${summary(times.map(({ felt }) => felt))}; the result: ${summary(times.map(({ done }) => done))}`);
}

async function floor(browser) {
  const page = await visit(browser, "about:blank", PHONE);
  await page.setContent("<button onclick='this.textContent++'>0</button>");
  await measure("the floor: a button that counts, on an empty page", page, "button", () => page.locator("button"));
  await page.close();
}

/** A player of the sample adventure is to declare in its first fight, which nobody can win. */
async function player(server, browser) {
  const gm = await visit(browser, server.url);
  await go(gm, "Play the sample", /tables/);
  await gm.getByRole("button", { name: /^Next scene/ }).click();
  await gm.getByRole("heading", { name: "The marsh road" }).waitFor();
  const table = gm.url();
  await gm.close();

  const ann = await visit(browser, server.invitation, PHONE);
  await ann.getByLabel("Your name").fill("Ann");
  await go(ann, "Join", `${server.origin}/`);
  await ann.locator("li", { hasText: "Dagna Orrum" }).getByRole("button", { name: "Play this one" }).click();
  await ann.waitForURL(/characters/);
  const command = (line) => server.api(`${new URL(table).pathname}/commands`, { command: line });
  const standing = ["cancel", "fate", "boons"].map((matter) => `ask all ${matter} ${matter === "boons" ? "never" : "auto"}`);
  for (const line of ["show all", "auto all", "manual dagna-orrum", "hits all 10000", ...standing, "go"]) await command(line);
  await ann.goto(table);

  await measure("a player changes tab", ann, ".tabs", (nth) => ann.locator(`[data-tab=${nth % 2 ? "act" : "log"}]`));
  await measure("a player chooses a target", ann, "#prompt", () => ann.locator(".target.foe[aria-pressed=false]").first());
  // On a map the first action may be only part of a declaration, and this is always a whole one.
  const declare = () => ann.getByRole("button", { name: "Let tactics choose" });
  await measure("a player declares, and a round of six is played", ann, "#phase", declare);
  await ann.close();
}

async function gmWithAHundred(server, browser) {
  const side = (name) => `{ name = '${name}', members = [{ who = 'orc', count = 50 }] }`;
  const encounter = `format = 1\nside = [${side("Red")}, ${side("Blue")}]`;
  const { id } = await server.api("/tables", { encounter, commands: ["go"] });
  const gm = await visit(browser, server.url, LAPTOP);
  await gm.goto(`${server.origin}/tables/${id}`);
  await measure("among 100 fighters, the GM selects one", gm, "#dock", (nth) => gm.locator("[data-row]").nth(nth % 5));
  await measure("among 100 fighters, the GM declares for one", gm, "#prompt h2", () => gm.locator("#prompt button.action").first());
}

const [server, browser] = await Promise.all([new Server("--lan").start(), launch()]);
try {
  await floor(browser);
  await player(server, browser);
  await gmWithAHundred(server, browser);
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
