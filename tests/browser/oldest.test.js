// The checks against the oldest browsers refuse what they should, and nothing like it that is fine.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";
import { PHONE, launch, visit } from "./harness.js";
import { complaintsAboutMarkup } from "./oldest/markup.js";

const SCRIPT = "src/app/web/assets/app.js";
const STYLESHEET = "src/app/web/assets/styles/base.css";

const eslint = new ESLint({ ruleFilter: ({ ruleId }) => ruleId.startsWith("oldest/") });

/** What is said of some text if it stands in place of a file's. */
async function complaints(filePath, text) {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  return messages.map(({ message }) => message).join("\n");
}

test("a script may use nothing that one of the oldest browsers lacks, or has only over HTTPS", async () => {
  const refused = {
    "document.body.showPopover()": /HTMLElement.showPopover is missing from .*iOS 16/,
    "document.querySelector('form')?.checkVisibility()": /Element.checkVisibility/,
    "const { popover } = document.body": /HTMLElement.popover/,
    "Object.assign(document.createElement('div'), { popover: 'auto' })": /HTMLElement.popover/,
    "document.body.setAttribute('popover', '')": /global_attributes.popover/,
    "document.querySelector(':popover-open')": /selectors.popover-open/,
    "document.createElement('search')": /elements.search/,
    "new FormData(document.forms[0], document.body)": /FormData.submitter/,
    "addEventListener('scrollend', () => {})": /scrollend_event/,
    "requestIdleCallback(() => {})": /requestIdleCallback/,
    "new CompressionStream('gzip')": /CompressionStream/,
    "URL.canParse('')": /canParse/,
    "AbortSignal.any([])": /AbortSignal.any/,
    "new URLSearchParams().size": /URLSearchParams.size/,
    "/(?<=a)b/": /lookbehind/,
    "new RegExp('(?<!a)b')": /lookbehind/,
    "/[a]/v": /unicodeSets/,
    "class A { static {} }": /initialization_blocks/,
    "crypto.randomUUID()": /needs HTTPS/,
    "navigator.clipboard.writeText('')": /needs HTTPS/,
  };
  for (const [text, complaint] of Object.entries(refused)) assert.match(await complaints(SCRIPT, text), complaint, text);

  const allowed = ["new FormData(document.forms[0])", "({ showPopover() {} }).showPopover()", "/(?<name>a)/", "[1].findLast(Boolean)"];
  for (const text of allowed) assert.equal(await complaints(SCRIPT, text), "", text);
});

test("the same goes for a stylesheet", async () => {
  const refused = {
    "a { color: light-dark(#000, #fff); }": /light-dark is missing from .*iOS 16/,
    ":root { --ink: light-dark(#000, #fff); }": /light-dark/,
    "a { color: color-mix(in srgb, red, blue); }": /color-mix/,
    "a { color: rgb(from red r g b); }": /relative_syntax/,
    "a { color: oklch(0.5 0.1 20); }": /mixed_type_parameters/,
    "a { & b { color: red; } }": /nesting/,
    "a { b { color: red; } }": /nest/,
    "a { @media print { color: red; } }": /nesting/,
    ":popover-open { color: red; }": /popover-open/,
    "@starting-style { a { color: red; } }": /starting-style/,
    "@media (width < 30rem) { a { color: red; } }": /range_syntax/,
    "@media (scripting: none) { a { color: red; } }": /scripting/,
    "a { text-wrap: balance; }": /text-wrap/,
    "a { grid-template-columns: subgrid; }": /subgrid/,
    "a { height: 1lh; }": /length.lh/,
    "a { user-select: none; }": /user-select/,
    "a { text-decoration: underline dotted; }": /includes_color-and-style/,
    'a::before { content: "x" / ""; }': /alt_text/,
  };
  for (const [text, complaint] of Object.entries(refused)) assert.match(await complaints(STYLESHEET, text), complaint, text);

  const allowed = ["a { -webkit-user-select: none; user-select: none; }", "a:has(b) { height: 1dvh; }"];
  for (const text of allowed) assert.equal(await complaints(STYLESHEET, text), "", text);
});

test("the same goes for a page, whose fields must also suit an iPhone", async (context) => {
  const browser = await launch();
  context.after(() => browser.close());
  const page = await visit(browser, "about:blank", PHONE);
  const refused = {
    "<div popover></div>": /popover is missing from .*iOS 16/,
    "<details name=one></details>": /details.name/,
    "<search></search>": /elements.search/,
    "<input type=file accept='text/plain,.toml'>": /grey out/,
    "<input class=code spellcheck=false>": /capitalised/,
    "<input style='font-size: 15px'>": /zoomed/,
  };
  for (const [html, complaint] of Object.entries(refused)) {
    await page.setContent(html);
    assert.match((await complaintsAboutMarkup(page)).join("\n"), complaint, html);
  }
});
