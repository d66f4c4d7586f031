// The pictures of the drawn board, for the cardboard of the box's form.

import { h } from "../common/dom.js";
import { ask } from "../library/host.js";

/** @type {Record<string, {colour: string, body: string, lines: string}>} */
const icons = {
  star: {
    colour: "#f0c24b",
    body: "M0-8l2.4 5l5.4.8l-3.9 3.8l.9 5.4l-4.8-2.6l-4.8 2.6l.9-5.4l-3.9-3.8l5.4-.8z",
    lines: "",
  },
  vp: { colour: "#e2583f", body: "M-6-8h12v16l-6-4l-6 4z", lines: "M-2.5-4l2.5 5l2.5-5" },
  income: { colour: "#f0c24b", body: "M-8 7v-4h5v-5h5v-5h6v14z", lines: "" },
};

export async function loadIcons() {
  if (!icons.yen) Object.assign(icons, await ask("get_icons", {}));
}

/** @param {string} name */
export function icon(name) {
  const { colour, body, lines } = icons[name] ?? icons.star;
  return h(
    "svg.box-icon",
    { viewBox: "-9 -9 18 18", "aria-hidden": true },
    h("path", { d: body, fill: colour }),
    h("path", { d: lines, fill: "none" }),
  );
}
