import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-eval": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: "Text must stay text." })),
      ],
    },
  },
  {
    // Imports point one way: main.js, then a screen's folder, then shared/, then client.js.
    files: ["web/*/**"],
    rules: { "no-restricted-imports": ["error", { patterns: [{ regex: "^\\.\\./(?!shared/|client\\.js$)", message: "Move it to shared/." }] }] },
  },
  { files: ["tests/web/**", "benches/peers/**"], languageOptions: { globals: globals.node } },
];
