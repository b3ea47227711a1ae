import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["page/**", "engine/**", "site/transport.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...asMarkup.map((property) => ({ property, message: "Text must stay text." })),
      ],
    },
  },
  { files: ["engine/node*.js", "site/assemble.js"], languageOptions: { globals: globals.node } },
  {
    files: ["site/service-worker.js"],
    languageOptions: {
      globals: { ...globals.serviceworker, VERSION: "readonly", FILES: "readonly" },
    },
  },
  // A test hands some of its functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
