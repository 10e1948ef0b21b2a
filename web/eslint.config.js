import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["test-results"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.browser } },
  {
    files: ["page/worker/**"],
    languageOptions: { globals: { ...globals.worker, SITE: "readonly" } },
  },
  { files: ["tests/**", "*.config.js"], languageOptions: { globals: globals.node } },
];
