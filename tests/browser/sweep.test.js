// Double-taps the buttons of every page, and presses Enter in its fields.
//
// Controls that one loop draws, such as the ranks of sixty skills, are tried by their first. NOVUS_SWEEP=all tries each.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { PHONE, Server, go, launch, openTab, press, settled, visit } from "./harness.js";

const TRIES_ALL = process.env.NOVUS_SWEEP === "all";
/** Two taps that this machine could not make within this time are no double tap, and prove nothing. */
const DOUBLE_TAP_MS = 480;
/** What a parser says, or a message that quotes an empty field. */
const PARSERS_WORDS = /`|“”|will not do|invalid|expected|parse|\.toml:\d|out of date|\bnan\b/i;

/** A key of the dice pad, a tab, a tool and a zoom are meant to take two taps, and a link to a new window leaves nothing to count. */
const BUTTONS = "main :is(button:enabled, a.button):not([hidden], [download], [target], [data-face], [data-tab], [data-tool], [data-zoom], [data-preference=keys], .unsaved, .sum *)";
// The options of the map's tools belong to no form, and each shows only with its tool.
const FIELDS = "main :is(input:not([type=hidden], [type=file], [hidden]), select):not(#map-options *)";

let server, browser, page, backup;
/** The path of each page, in each state that has controls of its own. */
let paths;
/** For some paths, a button that shows more controls. What it picks out is not stored, so it is pressed each time. */
const pickers = new Map();
/** Since the page was last opened: the controls that taps have reached, and the fields of what has been posted. */
let reached, posts;

before(async () => {
  [server, browser] = await Promise.all([new Server("--lan").start(), launch()]);
  page = await visit(browser, server.url, PHONE);
  paths = await furnish();
  backup = await (await page.request.get(`${server.origin}/backup`)).body();

  await page.exposeFunction("tellReached", (control) => reached.push(control));
  await page.addInitScript(() => {
    addEventListener("click", ({ target, detail }) => {
      const control = detail > 0 && target.closest("button, a, summary, label, input, select, textarea");
      if (control) window.tellReached(control.outerHTML.slice(0, 100));
    });
  });
  page.on("request", (request) => request.method() === "POST" && posts.push(new URLSearchParams(request.postData() ?? "")));
  await page.addInitScript(() => {
    // The browser does not show a test what is in a body that is a Blob.
    const send = fetch;
    window.fetch = async (url, options) => send(url, options?.body ? { ...options, body: new URLSearchParams(await options.body.text()) } : options);
    window.print = () => {};
  });
});
after(() => Promise.all([browser.close(), server.stop()]));

/** Stores something of every kind. */
async function furnish() {
  const [raglin, ysolde, mage, spare] = await Promise.all(["raglin", "ysolde", "dual-mage-5", "thief-1"].map((name) => server.store(name)));
  await server.api(`/characters/${spare}`, undefined, "DELETE");
  const invitation = new URL(server.invitation).searchParams.get("key");
  await fetch(`${server.origin}/api/v1/join`, { method: "POST", headers: { authorization: `Bearer ${invitation}` }, body: '{"name":"Ann"}' });
  await page.goto(`${server.origin}/packs`);
  for (const name of ["one", "two"]) {
    await page.getByLabel("A new pack's name").fill(name);
    await press(page, "Make it");
  }
  await server.api("/campaigns", { name: "Thursdays" });
  await page.goto(`${server.origin}/npcs`);
  await page.getByLabel("Name").fill("Maud");
  await press(page, "Add the NPC");
  await page.goto(server.origin);
  await go(page, "Play the sample", /tables/);
  const liveTable = new URL(page.url()).pathname;
  await press(page, "They find it");
  await press(page, /^Next scene/);
  await press(page, /^Next scene/);
  const scene = await page.getByRole("link", { name: "Edit the scene" }).getAttribute("href");
  await openTab(page, "More");
  await page.locator("#rolls summary").click();
  await press(page, "Ask the players to roll");
  await page.goto(`${server.origin}/encounters`);
  await go(page, "Ambush at the ford", /encounters\/./);
  await press(page, "Add a side");
  const encounter = new URL(page.url()).pathname;

  const declared = ["dice raglin typed", "auto foes", "go", "9 9", "attack orc"];
  const tables = [
    [[raglin], ["orc"], []],
    [[ysolde], ["orc", "goblin"], ["auto foes", "go"]],
    [[raglin], ["orc"], declared],
    [[raglin], ["orc"], [...declared, "10 9", "9"]],
    [[raglin], ["orc"], ["go", "end party"]],
    [[raglin], ["orc"], []],
    [[ysolde], ["orc"], ["auto foes", "go"]],
  ];
  const tablePaths = [];
  for (const table of tables) tablePaths.push(`/tables/${await server.openTable(...table)}`);
  for (const [path, button] of [[tablePaths.at(-2), "[data-row]"], [tablePaths.at(-1), "[aria-label='Change Arcane Bolt']"]]) {
    await page.goto(server.origin + path);
    pickers.set(path, await page.locator(button).first().getAttribute("value"));
  }
  const steps = ["race", "background", "class", "stats", "languages", "name", "favored", "ranks", "best", "skills", "talents", "moves", "kit", "levels", "file"];
  return [
    ...["/", "/rules", "/encounters", encounter, "/tables", "/settings", "/packs", "/packs/one/edit", "/import"],
    ...["/entries", "/entries/move.choke-hold", "/entries/creature?from=orc", "/stand-ins/rule.character", "/correct?about=move.jab"],
    ...["/new-character", "/new-character?class=thief&race=elf&leaning=deadly", `/characters/${mage}`],
    ...steps.map((step) => `/characters/${raglin}/build?step=${step}`),
    ...["magic", "magic&list=bases", "levels"].map((step) => `/characters/${mage}/build?step=${step}`),
    ...tablePaths,
    ...[liveTable, scene, `${scene}/map`, `${encounter}/map`, "/journal", "/npcs", "/in-a-row"],
  ];
}

/** Opens a page as it was furnished, with everything on it unfolded. */
async function open(path) {
  await settled(page);
  await page.evaluate(() => [localStorage, sessionStorage].forEach((storage) => storage.clear()));
  await page.goto("about:blank");
  if (posts?.length > 0) assert.ok((await page.request.post(`${server.origin}/backup`, { data: backup })).ok());
  // A backup does not say whether players are let in.
  if (posts?.some((fields) => fields.get("do") === "shut-out")) await page.request.post(`${server.origin}/settings`, { form: { do: "let-in" } });
  [reached, posts] = [[], []];
  if (pickers.has(path)) await page.request.post(server.origin + path, { form: { do: pickers.get(path) } });
  await page.goto(server.origin + path);
  await page.evaluate(() => document.querySelectorAll("details").forEach((fold) => (fold.open = true)));
  // It would stop the server. `joining.test.js` presses it.
  await page.evaluate(() => document.getElementById("quit")?.remove());
}

/** The controls to try on a page. `tried` has the kinds that other pages have shown. */
async function controlsToTry(path, selector, tried) {
  await open(path);
  const controls = await page.locator(selector).evaluateAll((all) => {
    const verb = (action) => action?.match(/^set\|\w+|^\w+\|(skill|talent|move|spell|save|attack)|^[\w-]*/)[0];
    return all.map((it, place) => {
      const isField = it.matches("input, select");
      const action = verb(isField ? it.form?.querySelector("[name=do]")?.value : it.value);
      const kind = [it.tagName, it.type, it.className, action, it.name?.replace(/^(moves|creatures|character|.*option|points)\..*/, "$1")];
      return { place, type: it.type, name: it.name, kind: kind.join() };
    });
  });
  const part = path.replace(/\/[0-9a-f]{12}|\?.*/g, "/");
  const isNew = (kind) => !tried.has(part + kind) && tried.add(part + kind);
  return controls.filter(({ kind }) => isNew(kind) || TRIES_ALL);
}

test("no two fields of a page would share a draft", async () => {
  for (const path of paths) {
    await open(path);
    const keys = await page.evaluate(async () => {
      const { fieldsIn, keyOf } = await import(document.querySelector("link[href$='/controls.js']").href);
      return fieldsIn(document).map(keyOf);
    });
    assert.deepEqual(keys.filter((key, place) => keys.indexOf(key) !== place), [], path);
  }
});

function openTabOf(control) {
  return control.evaluate((it) => document.querySelector(`[data-tab="${it.closest("[data-panel]")?.dataset.panel}"]`)?.click());
}

/** Double-taps, with the page given time to change in between. Says whether the taps were close enough. */
async function doubleTap(button, gap) {
  await openTabOf(button);
  // An estimate moves the buttons below it as it comes, and a button that has just moved takes no tap.
  await page.locator("#estimate:empty").waitFor({ state: "detached" });
  await button.evaluate((it) => {
    // A button that needs a field filled in has to be tried with one that works.
    for (const field of it.form?.querySelectorAll("input[type=number][name=hits], input[type=number][name=by], input[name=name]") ?? []) {
      if (field.value === "") field.value = field.type === "number" ? "2" : "Zed";
    }
    it.scrollIntoView({ block: "center" });
  });
  const { x, y, width, height } = await button.boundingBox();
  const tap = () => page.touchscreen.tap(x + width / 2, y + height / 2);
  const start = Date.now();
  await tap();
  await page.waitForTimeout(gap);
  await tap();
  const isDouble = Date.now() - start < DOUBLE_TAP_MS;
  await settled(page);
  return isDouble;
}

test("a double tap on any button presses it once, and presses nothing else", async (context) => {
  const [tried, faults] = [new Set(), []];
  let count = 0;
  for (const path of paths) {
    for (const { place } of await controlsToTry(path, BUTTONS, tried)) {
      for (const gap of [200, 50, 0]) {
        await open(path);
        if (!(await doubleTap(page.locator(BUTTONS).nth(place), gap))) continue;
        const requests = new Set(posts.map((fields) => fields.get("request")).filter(Boolean));
        if (reached.length !== 1 || requests.size > 1) faults.push(`${path} #${place}: ${requests.size} requests, by ${reached}`);
        count++;
        break;
      }
    }
  }
  context.diagnostic(`${count} buttons`);
  assert.ok(count > 0);
  assert.deepEqual([...faults, ...page.faults], []);
});

/** Presses Enter in a field with this in it, and gives whatever is amiss. */
async function enterFaults(field, value) {
  await openTabOf(field);
  const own = await field.evaluate((it) => {
    const group = it.closest("[data-group]");
    const controls = [...(it.form?.querySelectorAll("[name=do]") ?? [])].filter((control) => control.closest("[data-group]") === group);
    return controls.map((control) => control.value);
  });
  const element = await field.elementHandle();
  if (value !== undefined) await field.fill(value);
  await field.press("Enter");
  await settled(page);

  const faults = [];
  // A slow request is sent again under the same id, and is still one action.
  const requests = posts.filter((fields) => fields.has("request"));
  const actions = [...new Map(requests.map((fields) => [fields.get("request"), fields.get("do")])).values()];
  if (actions.length > 1 || actions.some((action) => !own.includes(action))) faults.push(`it pressed ${actions}`);
  const messages = await page.locator(".remark span, #notice.bad").allTextContents();
  faults.push(...messages.filter((message) => PARSERS_WORDS.test(message)));
  const wasAccepted = actions.length > 0 && messages.length === 0;
  if (value !== undefined && !wasAccepted && (await element.inputValue()) !== value) faults.push("what was typed has gone");
  return faults;
}

test("Enter in any field does that field's own action, and a blank or wrong one is told of in plain words", async (context) => {
  const [tried, faults] = [new Set(), []];
  let count = 0;
  for (const path of paths) {
    for (const { place, type, name } of await controlsToTry(path, FIELDS, tried)) {
      const field = page.locator(FIELDS).nth(place);
      const values = { number: ["", "-99999999999", "2"], text: ["", "= ?"], search: ["= ?"] }[type] ?? [undefined];
      for (const value of values) {
        await open(path);
        faults.push(...(await enterFaults(field, value)).map((fault) => `${path} ${name} "${value}": ${fault}`));
      }
      count++;
    }
  }
  context.diagnostic(`${count} fields`);
  assert.ok(count > 0);
  assert.deepEqual([...faults, ...page.faults], []);
});
