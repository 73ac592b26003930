// An ESLint rule that refuses whatever in a stylesheet one of the oldest browsers lacks.
import { parse, walk } from "@eslint/css-tree";
import { featureAt, pathsUnder, reporterFor } from "./support.js";

const VENDOR_PREFIX = /^-(webkit|moz)-/;
const VALUE_TYPES = pathsUnder("css.types");

/** MDN files these units under the name of their family. */
const UNIT_FAMILIES = [
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
  [/^cq/, "container_query_length_units"],
];

/** Ways of writing a property's value that no keyword gives away. */
const VALUE_FORMS = [
  { property: "content", feature: "alt_text", isUsedIn: (parts) => parts.some(({ value, type }) => type === "Operator" && value.trim() === "/") },
  { property: "text-decoration", feature: "includes_color-and-style", isUsedIn: (parts) => parts.length > 1 },
  { property: "display", feature: "multi-keyword_values", isUsedIn: (parts) => parts.length > 1 },
];

/** Every node of some CSS, which is parsed as a `value`, a `selectorList` or the like. */
function nodesIn(text, context) {
  const nodes = [];
  walk(parse(text, { context }), (node) => void nodes.push(node));
  return nodes;
}

function featuresOfSelector({ type, name, nth, selector }) {
  if (type === "NestingSelector") return ["css.selectors.nesting"];
  if (nth && selector) return ["css.selectors.nth-child.of_syntax"];
  // A prefixed one is meant for one engine, and so stands in a rule of its own.
  return type.startsWith("Pseudo") && !VENDOR_PREFIX.test(name) ? [`css.selectors.${name}`] : [];
}

/** The features that a list of selectors uses. */
export function featuresOfSelectors(text) {
  return nodesIn(text, "selectorList").flatMap(featuresOfSelector);
}

function featuresOfFunction({ name, children }, property) {
  const paths = [`css.properties.${property}.${name}`, ...VALUE_TYPES.filter((path) => path.endsWith(`.${name}`))];
  // A name such as `url` is filed in several places, and the shallowest is its plain use.
  const [plainest] = paths.filter(featureAt).sort((one, other) => one.split(".").length - other.split(".").length);
  if (!plainest) return [];
  if (children.first?.name === "from") return [plainest, `${plainest}.relative_syntax`];
  // At first the lightness of such a colour had to be a percentage.
  const hasPlainLightness = /^(ok)?l(ab|ch)$/.test(name) && children.first?.type === "Number";
  return hasPlainLightness ? [plainest, `${plainest}.mixed_type_parameters`] : [plainest];
}

function featuresOfValue(node, property) {
  if (node.type === "Function") return featuresOfFunction(node, property);
  if (node.type === "Identifier") return [`css.properties.${property}.${node.name}`, `css.types.global_keywords.${node.name}`];
  if (node.type !== "Dimension") return [];
  const family = UNIT_FAMILIES.find(([units]) => units.test(node.unit));
  return [`css.types.length.${family?.[1] ?? node.unit}`];
}

function featuresOfDeclaration(property, valueText) {
  const nodes = nodesIn(valueText, "value");
  const parts = nodes[0].children.toArray();
  const forms = VALUE_FORMS.filter((form) => form.property === property && form.isUsedIn(parts));
  return [
    `css.properties.${property}`,
    ...forms.map(({ feature }) => `css.properties.${property}.${feature}`),
    ...nodes.flatMap((node) => featuresOfValue(node, property)),
  ];
}

export const stylesRule = {
  create(context) {
    const { sourceCode } = context;
    const report = reporterFor(context);
    return {
      "Block > Declaration"(node) {
        const property = node.property.replace(VENDOR_PREFIX, "");
        const siblings = sourceCode.getParent(node).children.map((sibling) => sibling.property);
        const prefixes = ["-webkit-", "-moz-"].filter((prefix) => siblings.includes(prefix + property));
        report(node, featuresOfDeclaration(property, sourceCode.getText(node.value)), prefixes);
      },
      "Rule > SelectorList": (node) => report(node, featuresOfSelectors(sourceCode.getText(node))),
      "Rule Rule, Rule Atrule": (node) => report(node, ["css.selectors.nesting"]),
      Atrule: (node) => report(node, [`css.at-rules.${node.name}`]),
      Feature: (node) => report(node, [`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`]),
      FeatureRange: (node) => report(node, ["css.at-rules.media.range_syntax"]),
      // What the parser cannot read would otherwise pass unchecked.
      "Block > Raw, Rule > Raw": (node) => context.report({ loc: node.loc, message: "This could not be parsed. Is it a nested rule?" }),
    };
  },
};
