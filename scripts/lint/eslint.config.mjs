import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/", "runs/", "**/.venv/"] },
  js.configs.recommended,
  { files: ["src/**/*.js", "openapps/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["examples/**/*.{js,mjs}"], languageOptions: { globals: globals.node } },
];
