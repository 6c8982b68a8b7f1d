import js from "@eslint/js";
import globals from "globals";

// The tests run in Node, and send functions to the browser.
export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
