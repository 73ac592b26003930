// An ESLint rule that refuses whatever in a script one of the oldest browsers lacks, or has only over HTTPS.
// It asks TypeScript what each name stands for, so it knows `element.checkVisibility` from a method of our own.
import ts from "typescript";
import { featuresOfSelectors } from "./styles.js";
import { featureAt, reporterFor } from "./support.js";

/** TypeScript's description of the DOM says this of each such feature. */
const HTTPS_ONLY = "Available only in secure contexts";
const TAKES_SELECTORS = ["querySelector", "querySelectorAll", "closest", "matches"];
const SETS_ATTRIBUTE = ["setAttribute", "toggleAttribute"];

/** The syntax that is about as new as the oldest browsers, or newer. */
const SYNTAX = {
  StaticBlock: "javascript.classes.static.initialization_blocks",
  ImportAttribute: "javascript.statements.import.import_attributes",
  "VariableDeclaration[kind=/using/]": "javascript.statements.using",
  "AwaitExpression:not(:function *)": "javascript.operators.await.top_level",
};

/** The same for regular expressions, which are tested as they are written: `/pattern/flags`. */
const PATTERN_SYNTAX = [
  [/\(\?<[=!]/, "javascript.regular_expressions.lookbehind_assertion"],
  [/\(\?[ims-]+:/, "javascript.regular_expressions.modifier"],
  [/\(\?<(\w+)>.*\(\?<\1>/, "javascript.regular_expressions.named_capturing_group.duplicate_named_capturing_groups"],
  [/\/\w*v\w*$/, "javascript.builtins.RegExp.unicodeSets"],
];

function featuresOfPattern(written) {
  return PATTERN_SYNTAX.filter(([sign]) => sign.test(written)).map(([, path]) => path);
}

/** The names of a type and of all that it extends, the nearest first. */
function lineageOf(type, checker) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((member) => lineageOf(member, checker));
  const apparent = checker.getApparentType(type);
  const bases = (apparent.target ?? apparent).getBaseTypes() ?? [];
  return [apparent.getSymbol()?.name ?? [], ...bases.map((base) => lineageOf(base, checker))].flat();
}

/** Where MDN may have filed a member of a class. */
function placesOfMember(owner, member) {
  const plainOwner = owner.replace(/^Readonly|Constructor$|Of$/g, "").replace(/^(\w+Iterator|IteratorObject)$/, "Iterator");
  const event = member.replace(/^on(.*)/, "$1_event");
  return [
    ...[member, `${member}_static`, event].map((name) => `api.${plainOwner}.${name}`),
    `javascript.builtins.${plainOwner}.${member}`,
    `javascript.builtins.Intl.${plainOwner}.${member}`,
  ];
}

function placesOfGlobal(name) {
  return [`api.${name}`, `javascript.builtins.${name}`, ...placesOfMember("Window", name)];
}

/** Where MDN may have filed one argument of a function, or the options in it. */
function placesOfArgument(path, parameter, argument) {
  const options = argument.properties?.flatMap((property) => property.key?.name ?? []) ?? [];
  const names = [parameter, ...options, ...options.flatMap((option) => [`options_${option}`, `init_${option}`])];
  const nested = options.map((option) => `options_parameter.options_${option}_parameter`);
  return [...names, ...names.map((name) => `${name}_parameter`), ...nested].map((name) => `${path}.${name}`);
}

export const scriptRule = {
  create(context) {
    const services = context.sourceCode.parserServices;
    const checker = services.program.getTypeChecker();
    const report = reporterFor(context);
    const isBuiltIn = (symbol) => symbol?.declarations?.some((it) => services.program.isSourceFileDefaultLibrary(it.getSourceFile()));

    /** MDN's path for a member of the value at a node. */
    function pathOfMember(object, member) {
      const owners = lineageOf(services.getTypeAtLocation(object), checker);
      // A class such as `URL` has a type with no name, so it goes by its own.
      if (object.type === "Identifier" && isBuiltIn(services.getSymbolAtLocation(object))) owners.push(object.name);
      const isGlobal = owners.includes("Window") || owners.includes("globalThis");
      return [...owners.flatMap((owner) => placesOfMember(owner, member)), ...(isGlobal ? placesOfGlobal(member) : [])].find(featureAt);
    }

    function pathOfCallee(callee) {
      if (callee.type === "MemberExpression") return pathOfMember(callee.object, callee.property.name ?? "");
      return isBuiltIn(services.getSymbolAtLocation(callee)) ? placesOfGlobal(callee.name).find(featureAt) : undefined;
    }

    function checkUse(node, symbol, path) {
      if (!isBuiltIn(symbol)) return;
      if (path) report(node, [path]);
      if (!ts.displayPartsToString(symbol.getDocumentationComment(checker)).includes(HTTPS_ONLY)) return;
      context.report({ node, message: `${symbol.name} needs HTTPS, and players on a LAN come by plain HTTP.` });
    }

    function checkMember(object, key) {
      const member = String(key.name ?? key.value);
      const type = checker.getApparentType(services.getTypeAtLocation(object).getNonNullableType());
      checkUse(key, type.getProperty(member), pathOfMember(object, member));
    }

    function checkKeys(object, { properties = [] }) {
      for (const { key } of properties) if (key) checkMember(object, key);
    }

    function checkArguments(call) {
      const callee = pathOfCallee(call.callee);
      if (!callee) return;
      const path = call.type === "NewExpression" ? `${callee}.${call.callee.name}` : callee;
      const { parameters } = checker.getResolvedSignature(services.esTreeNodeToTSNodeMap.get(call));
      for (const [place, argument] of call.arguments.entries()) {
        report(argument, placesOfArgument(path, parameters[place]?.name, argument));
      }
    }

    /** Some functions are given a feature by its name, in a string. */
    function checkNamesGiven({ callee, arguments: [first, second] }) {
      const name = callee.property?.name ?? callee.name;
      if (name === "assign" && second) checkKeys(first, second);
      if (typeof first?.value !== "string") return;
      if (name === "RegExp") report(first, featuresOfPattern(`/${first.value}/${second?.value ?? ""}`));
      if (name === "createElement") report(first, [`html.elements.${first.value}`]);
      if (SETS_ATTRIBUTE.includes(name)) report(first, [`html.global_attributes.${first.value}`]);
      if (TAKES_SELECTORS.includes(name)) report(first, featuresOfSelectors(first.value));
      if (name !== "addEventListener") return;
      // An event that bubbles is listened for far from the element that MDN files it under.
      const owners = ["Element", "HTMLElement", "Document", "Window"];
      const places = owners.map((owner) => `api.${owner}.${first.value}_event`);
      const own = callee.object && pathOfMember(callee.object, `on${first.value}`);
      report(first, [own ?? places.find(featureAt) ?? ""]);
    }

    function checkGlobals(program) {
      const scope = context.sourceCode.getScope(program);
      for (const { identifier } of [...scope.through, ...scope.variables.flatMap((it) => it.references)]) {
        checkUse(identifier, services.getSymbolAtLocation(identifier), placesOfGlobal(identifier.name).find(featureAt));
      }
    }

    const syntaxChecks = Object.entries(SYNTAX).map(([selector, path]) => [selector, (node) => report(node, [path])]);
    return {
      ...Object.fromEntries(syntaxChecks),
      Program: checkGlobals,
      "Literal[regex]": (node) => report(node, featuresOfPattern(node.raw)),
      "MemberExpression:matches([computed=false], [property.type=Literal])": (node) => checkMember(node.object, node.property),
      ObjectPattern: (node) => checkKeys(node, node),
      "CallExpression, NewExpression"(node) {
        checkArguments(node);
        checkNamesGiven(node);
      },
    };
  },
};
