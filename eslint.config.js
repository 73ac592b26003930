import css from "@eslint/css";
import js from "@eslint/js";
import typedParser from "@typescript-eslint/parser";
import globals from "globals";
import { scriptRule } from "./tests/browser/oldest/script.js";
import { stylesRule } from "./tests/browser/oldest/styles.js";

const oldest = { rules: { script: scriptRule, styles: stylesRule } };

export default [
  { ignores: ["target/"] },
  { files: ["**/*.js"], ...js.configs.recommended },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: globals.browser, parser: typedParser, parserOptions: { projectService: true } },
    plugins: { oldest },
    rules: { "oldest/script": "error" },
  },
  { files: ["src/**/*.css"], language: "css/css", plugins: { css, oldest }, rules: { "oldest/styles": "error" } },
  { files: ["tests/**/*.js", "benches/**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
