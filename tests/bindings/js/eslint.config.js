import shared from "../../web/eslint.config.js";

const forNode = shared.at(-1).languageOptions;

export default [
  ...shared,
  { ignores: ["bindings/js/src/{client,embedded}.js"] },
  { files: ["tests/bindings/js/**", "benches/wasm/**", "examples/offline/backend.js", "bindings/js/*.js"], languageOptions: forNode },
  { files: ["**/service-worker.js"], languageOptions: { globals: { importScripts: "readonly" } } },
];
