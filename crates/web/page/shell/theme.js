/** Light or dark: as the system says, until the visitor chooses. */

import { iconButton } from "./controls.js";
import { recall, remember } from "./storage.js";

export function themeSwitch() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : system.matches);
  const update = () => (control.ariaPressed = String(isDark()));
  const control = iconButton("moon", "Dark theme", () => {
    root.dataset.theme = isDark() ? "light" : "dark";
    remember("local", "theme", root.dataset.theme);
    update();
  });
  root.dataset.theme = recall("local", "theme") ?? "";
  system.addEventListener("change", update);
  update();
  return control;
}
