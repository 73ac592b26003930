import assert from "node:assert/strict";
import axe from "axe-core";

/** Checks a page with its folds open, in each of its tabs if it shows them: it passes axe, and is no wider than the screen. */
export async function assertAccessible(page) {
  await page.evaluate(() => document.querySelectorAll("#table details, #traps details").forEach((fold) => (fold.open = true)));
  await page.evaluate(axe.source);
  const tabs = await page.locator("[data-tab]:visible").all();
  for (const tab of tabs.length > 0 ? tabs.reverse() : [undefined]) {
    await tab?.click();
    // What is fading in has yet to reach its contrast.
    await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
    const { violations } = await page.evaluate(() => globalThis.axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21aa"], preload: false }));
    assert.deepEqual(violations.map((it) => `${page.url()}: ${it.id} ${it.nodes[0].html}`), []);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= page.viewportSize().width, page.url());
  }
}
