import js from "@eslint/js";
import globals from "globals";

const asMarkup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  { rules: { curly: "error", eqeqeq: "error", "prefer-const": "error" } },
  {
    files: ["page/**"],
    languageOptions: { globals: globals.browser },
    rules: {
      "no-restricted-properties": [
        "error",
        ...asMarkup.map((property) => ({ property, message: "Text must stay text." })),
      ],
    },
  },
  // A test hands some of its functions to the browser.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
