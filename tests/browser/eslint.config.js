// Paths are from the repository's root, where `run` starts ESLint.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["target", "**/.venv", "tests/browser/generated", "tests/browser/results", "src/web/client/{served,types}"] },
  js.configs.recommended,
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-shadow": "error" } },
  {
    files: ["src/web/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": ["error", ...MARKUP_SINKS.map((property) => ({ property, message: "Use text." }))],
    },
  },
  { files: ["examples/**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["examples/**/*.js"], languageOptions: { globals: globals.browser } },
  // A test holds code for Node.js, and code that it sends to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
