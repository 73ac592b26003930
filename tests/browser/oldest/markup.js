// Checks the HTML of a page, which no linter sees since Rust writes it.
import assert from "node:assert/strict";
import { complaintAbout } from "./support.js";

/** Where MDN would have filed each element of a page, and each of its attributes. This runs in the page. */
function featuresOfPage() {
  const paths = [...document.querySelectorAll("*")].flatMap((element) => {
    const language = element instanceof SVGElement ? "svg" : "html";
    const own = `${language}.elements.${element.localName}`;
    const pathsOf = ({ name, value }) => [`${own}.${name}`, `${own}.${name}_${value}`, `${own}.${name}.${value}`, `${language}.global_attributes.${name}`];
    return [own, ...[...element.attributes].flatMap(pathsOf)];
  });
  return [...new Set(paths)];
}

/** What an iPhone would get wrong in the fields of a page that is shown on a phone. This runs in the page. */
function faultsOfFields() {
  const CODES = ":is(input, textarea):is(.code, .short, .digits, [type=search])";
  const AS_TYPED = "[autocapitalize=none][autocorrect=off][spellcheck=false]";
  const FILLED_IN = "textarea, select, input:not([type=hidden], [type=checkbox], [type=file], [hidden])";
  const faults = {
    "would be capitalised or corrected": (field) => field.matches(CODES) && !field.matches(AS_TYPED),
    "would grey out files whose kind it does not know": (field) => /(^|,)\s*\./.test(field.accept ?? ""),
    "would be zoomed in on": (field) => field.matches(FILLED_IN) && parseFloat(getComputedStyle(field).fontSize) < 16,
  };
  const fields = [...document.querySelectorAll("input, textarea, select")];
  return Object.entries(faults).flatMap(([fault, has]) => fields.filter(has).map((field) => `${field.name} ${fault}`));
}

export async function complaintsAboutMarkup(page) {
  const missing = (await page.evaluate(featuresOfPage)).flatMap((path) => complaintAbout(path) ?? []);
  return [...missing, ...(await page.evaluate(faultsOfFields))];
}

export async function assertSuitsOldestPhone(page) {
  assert.deepEqual(await complaintsAboutMarkup(page), [], page.url());
}
