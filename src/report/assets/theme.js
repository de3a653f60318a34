// The button that switches between light and dark. The choice holds after a reload.

import { stored } from "./dom.js";

document.documentElement.style.colorScheme = stored("localStorage", "theme") ?? "";

document.getElementById("theme")?.addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  stored("localStorage", "theme", style.colorScheme);
});
