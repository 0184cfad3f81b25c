// Paths are from the repository's root, where `run` starts ESLint.

import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

const MARKUP_SINKS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const ADDRESS_CHANGES = [
  "AssignmentExpression[left.object.name=location]",
  "CallExpression[callee.object.name=/^(history|location)$/]",
];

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
  {
    files: ["src/web/**"],
    ignores: ["src/web/lib/address.js"],
    rules: {
      "no-restricted-syntax": ["error", ...ADDRESS_CHANGES.map((selector) => ({ selector, message: "Use lib/address.js." }))],
    },
  },
  { files: ["examples/**/*.mjs"], languageOptions: { globals: globals.node } },
  { files: ["examples/**/*.js"], languageOptions: { globals: globals.browser } },
  // A test holds code for Node.js, and code that it sends to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
