import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

// The tests run in Node, and send functions to the browser.
export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
