// What the oldest browsers have. package.json names them, and MDN's compatibility data says what each version can do.
import { createRequire } from "node:module";
import browserslist from "browserslist";
import { HARMLESS } from "./harmless.js";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Where MDN's name for a browser is not Browserslist's. */
const MDN_NAMES = { ios_saf: "safari_ios" };

/** @type {Map<string, number>} The oldest version of each browser, by MDN's name for it. */
const oldest = new Map();
for (const entry of browserslist()) {
  const [name, version] = entry.split(" ");
  const browser = MDN_NAMES[name] ?? name;
  oldest.set(browser, Math.min(parseFloat(version), oldest.get(browser) ?? Infinity));
}

/** The part of MDN's data at a path such as `api.Element.checkVisibility`, if there is one. */
export function featureAt(path) {
  return path.split(".").reduce((part, key) => (part && Object.hasOwn(part, key) ? part[key] : undefined), data);
}

/** The paths of everything that lies under a path, at any depth. */
export function pathsUnder(path) {
  const children = Object.keys(featureAt(path) ?? {}).filter((key) => key !== "__compat");
  return children.flatMap((key) => [`${path}.${key}`, ...pathsUnder(`${path}.${key}`)]);
}

function isHarmless(path) {
  return HARMLESS.some((harmless) => path === harmless || path.startsWith(`${harmless}.`));
}

/** Whether one of MDN's statements about a browser says that this version has the whole of the feature. */
function holdsFor(statement, version, prefixes) {
  const isUnderAnotherName = statement.alternative_name || (statement.prefix && !prefixes.includes(statement.prefix));
  if (statement.flags || statement.partial_implementation || isUnderAnotherName) return false;
  const numberOf = (text) => parseFloat(String(text).replace("≤", ""));
  const hasBeenRemoved = numberOf(statement.version_removed) <= version;
  return numberOf(statement.version_added) <= version && !hasBeenRemoved;
}

/**
 * A sentence on which of the oldest browsers lack a feature. There is none if all have it, or can do without it.
 * @param {string} path
 * @param {string[]} prefixes The vendors' prefixes with which it is written as well.
 */
export function complaintAbout(path, prefixes = []) {
  const support = featureAt(path)?.__compat?.support;
  if (!support || isHarmless(path)) return undefined;
  const has = ([browser, version]) => [support[browser]].flat().some((it) => holdsFor(it, version, prefixes));
  const lacking = [...oldest].filter((browser) => !has(browser));
  if (lacking.length === 0) return undefined;
  return `${path} is missing from ${lacking.map(([browser, version]) => `${data.browsers[browser].name} ${version}`).join(", ")}.`;
}

/** Gives a function that reports, at a node, the first of some features that one of the oldest browsers lacks. */
export function reporterFor(context) {
  return (node, paths, prefixes) => {
    const message = paths.map((path) => complaintAbout(path, prefixes)).find(Boolean);
    if (message) context.report({ loc: node.loc, message });
  };
}
