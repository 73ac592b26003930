// The GM lets players in with a switch, knows one again on a new phone, and quits.
import assert from "node:assert/strict";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible } from "./accessibility.js";
import { LAPTOP, PHONE, Server, go, launch, press, visit } from "./harness.js";

test("a player who comes back on a new phone is admitted by the GM, and has her hero", async (context) => {
  const [server, browser] = await Promise.all([new Server("--lan", "--public-url", "http://table.example").start(), launch()]);
  context.after(() => Promise.all([browser.close(), server.stop()]));
  const raglin = await server.store("raglin");
  const gm = await visit(browser, server.url, PHONE);
  await gm.goto(`${server.origin}/settings`);

  const oldPhone = await visit(browser, `${server.invitation}&fbclid=IwAR0`, PHONE);
  await oldPhone.getByLabel("Your name").fill("Ann");
  await go(oldPhone, "Join", `${server.origin}/`);
  await go(oldPhone, "Play this one", /characters/);
  await gm.locator("#players").getByText("Raglin").waitFor();

  const newPhone = await visit(browser, server.invitation, PHONE);
  await assertAccessible(newPhone);
  await go(newPhone, "Ann", /claim=/);
  const number = await newPhone.locator("#claim b").last().innerText();
  await gm.getByText(`shows the number ${number}`).waitFor();
  await Promise.all([gm, newPhone].map(assertAccessible));
  await press(gm, "Let them in");
  await newPhone.getByRole("link", { name: "Come in" }).click();
  await newPhone.waitForURL(`${server.origin}/`);

  assert.ok((await newPhone.goto(`${server.origin}/characters/${raglin}/build`)).ok());
  assert.equal(await gm.getByRole("button", { name: "Revoke Ann" }).count(), 1);
  assert.deepEqual([gm, oldPhone, newPhone].flatMap((page) => page.faults), []);
});

test("the GM stays in when he lets players in, and can quit", async (context) => {
  const [server, browser] = await Promise.all([new Server().start(), launch()]);
  context.after(async () => {
    server.process.kill();
    await browser.close();
    rmSync(server.data, { recursive: true });
  });
  const gm = await visit(browser, `${server.origin}/settings`, LAPTOP);
  await press(gm, "Let players in");
  await gm.reload();
  await gm.getByText("Nobody has joined yet.").waitFor();
  assert.equal((await fetch(server.origin)).status, 401);

  const exit = once(server.process, "exit");
  await press(gm, "Quit Novus");
  await gm.getByRole("heading", { name: "Novus has stopped" }).waitFor();
  assert.deepEqual([await exit, gm.faults], [[0, null], []]);
});
