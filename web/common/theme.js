// Light or dark: as the system has it, until the user says otherwise.

import { keep, recall } from "./preferences.js";

const system = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => document.documentElement.classList.contains("dark");

/** @param {() => void} changed @returns {() => void} switches to the other theme */
export function followTheme(changed) {
  const paint = () => document.documentElement.classList.toggle("dark", recall("dark") ?? system.matches);
  const repaint = () => {
    paint();
    changed();
  };
  paint();
  system.addEventListener("change", repaint);
  return () => {
    keep("dark", isDark() === system.matches ? !system.matches : null);
    repaint();
  };
}
