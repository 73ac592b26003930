// Dragging a token among 500 walls and 40 tokens. `cargo bench --bench web -- drag` runs this on the release build.
import { LAPTOP, PHONE, Server, launch, onScreen, visit } from "../tests/browser/harness.js";

/** In feet. */
const ROOM = 30;
const ROOMS = 8;
const PREVIEWS = 2000;
const DRAG_MS = 5000;

/** The smaller dungeon of `speed/dungeon.rs`, with its doors open. */
function dungeon() {
  const [walls, doors] = [[], []];
  for (let room = 0; room < ROOMS * ROOMS; room++) {
    const [column, row] = [room % ROOMS, Math.floor(room / ROOMS)];
    const line = (...points) => points.map(([x, y]) => `${column * ROOM + x},${row * ROOM + y}`).join(" ");
    const gap = 5 + 5 * ((column + 2 * row) % 4);
    walls.push(line([30, 0], [30, gap]), line([30, gap + 5], [30, 30]), line([0, 30], [gap, 30]), line([gap + 5, 30], [30, 30]));
    walls.push(line([19, 19], [21, 19], [21, 21], [19, 21], [19, 19]));
    doors.push(`{ from = [${line([30, gap])}], to = [${line([30, gap + 5])}], state = "open" }`);
  }
  return `[ground]\nsize = [${ROOMS * ROOM}, ${ROOMS * ROOM}]\nwalls = ${JSON.stringify(walls)}\ndoors = [${doors}]`;
}

function percentiles(times) {
  const sorted = times.toSorted((one, other) => one - other);
  const [median, last] = [0.5, 0.99].map((share) => sorted[Math.floor(share * sorted.length)].toFixed(1));
  return `median ${median} ms, 99th percentile ${last} ms`;
}

/** A level 5 archer is to declare, with 19 friends and 20 orcs round him. */
async function openTable(server) {
  const sides = `side = [
    { name = "Party", at = [102.5, 102.5], members = [{ who = "archer-5.toml", name = "Robin" }, { who = "bandit", count = 19 }] },
    { name = "Orcs", at = [132.5, 112.5], members = [{ who = "orc", count = 20 }] }]`;
  const commands = ["auto all", "manual robin", "pace turns", "fog lift", "go"];
  return (await server.api("/tables", { encounter: `format = 1\n${sides}\n${dungeon()}`, commands })).id;
}

async function previews(server, page, id) {
  const action = await page.locator(".token.now").getAttribute("data-drag");
  const headers = { authorization: `Bearer ${new URL(server.url).searchParams.get("key")}` };
  const time = async (path) => {
    const start = performance.now();
    const text = await (await fetch(server.origin + path, { headers })).text();
    return [performance.now() - start, text];
  };
  const [times, floors] = [[], []];
  let withOdds = 0;
  for (let nth = 0; nth < PREVIEWS; nth++) {
    // No spot is asked for twice. Every other one is near him, and the rest are all over the map.
    const [from, across] = nth % 2 ? [75, 60] : [0, ROOMS * ROOM];
    const at = [0.7548776662, 0.569840291].map((step) => (from + ((nth * step) % 1) * across).toFixed(2));
    const [taken, text] = await time(`/tables/${id}/preview?${new URLSearchParams({ do: action, at })}`);
    times.push(taken);
    withOdds += text.includes("%");
    floors.push((await time(await page.locator("link[rel=icon]").getAttribute("href")))[0]);
  }
  console.log(`a preview, of ${PREVIEWS} (${withOdds} with odds): ${percentiles(times)}`);
  console.log(`  its floor, a static file: ${percentiles(floors)}`);
}

/** Moves the pointer in a circle from a spot on the map, and counts the frames. */
async function frames(name, page, start) {
  const centre = await onScreen(page, start);
  await page.mouse.move(centre.x, centre.y);
  await page.mouse.down();
  await page.evaluate(() => {
    const frames = (window.frameTimes = []);
    const note = (time) => window.frameTimes === frames && frames.push(time) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  });
  for (const began = Date.now(); Date.now() - began < DRAG_MS; ) {
    const angle = (Date.now() - began) / 300;
    await page.mouse.move(centre.x + 110 * Math.cos(angle), centre.y + 110 * Math.sin(angle));
  }
  const times = await page.evaluate(() => window.frameTimes.splice(0));
  await page.mouse.move(centre.x, centre.y);
  await page.mouse.up();
  const gaps = times.slice(1).map((time, place) => time - times[place]);
  console.log(`${name}: ${((1000 * gaps.length) / (times.at(-1) - times[0])).toFixed(1)} frames a second; a frame: ${percentiles(gaps)}`);
}

const [server, browser] = await Promise.all([new Server("--lan").start(), launch()]);
try {
  const id = await openTable(server);
  for (const [screen, size] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
    const page = await visit(browser, server.url, size);
    await page.goto(`${server.origin}/tables/${id}`);
    if (screen === "phone") await page.locator("[data-tab=map]").click();
    else await previews(server, page, id);
    await page.waitForTimeout(1000);
    console.log(`${await page.locator(".token").count()} tokens`);
    await frames(`dragging a token on a ${screen}`, page, [102.5, 102.5]);
    await frames(`panning on a ${screen}`, page, [95, 80]);
    await page.close();
  }
} finally {
  await Promise.all([browser.close(), server.stop()]);
}
