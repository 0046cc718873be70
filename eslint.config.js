import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "build-*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["tools/**"], languageOptions: { globals: globals.browser } },
  { files: ["tools/playground/**"], languageOptions: { globals: globals.worker } },
  { files: ["tools/playground/{build,serve}*.js"], languageOptions: { globals: globals.node } },
  // A test hands some of its functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
