import shared from "../../web/eslint.config.js";

const forNode = shared.at(-1).languageOptions;

export default [
  ...shared,
  { files: ["tests/bindings/js/**", "benches/wasm/**", "examples/offline/backend.js"], languageOptions: forNode },
  { files: ["**/service-worker.js"], languageOptions: { globals: { importScripts: "readonly" } } },
];
