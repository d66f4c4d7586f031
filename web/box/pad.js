// The keys under the cardboard, which fill in the cell of the cursor with one tap.

import { button } from "../common/controls.js";
import { h } from "../common/dom.js";

/** @import { Content, Props } from "../common/dom.js" */

/** The focus stays in the cell, where a keyboard does all that the keys do.
 * @param {Content} label @param {() => unknown} press @param {Props} [props] */
export const key = (label, press, props) =>
  button(label, press, { tabindex: -1, onmousedown: (event) => event.preventDefault(), ...props });

/** @param {import("./form.js").Form} form */
export function pad(form) {
  const cell = form.cells.get(form.cursor);
  if (!cell) return undefined;
  return h(
    "div.box-pad",
    { role: "group", "aria-label": "Keys" },
    h(
      "div.spread",
      h("b", cell.label),
      // A phone's keyboard for numbers may have no Enter.
      form.typing && cell.keyboard === "numeric"
        ? key("Go on", () => form.moveOn(form.cursor))
        : cell.keyboard && key("Type it", () => form.openKeyboard(), { class: "quiet for-touch" }),
      cell.ending && key(cell.ending.label, cell.ending.press, { "data-ends": true }),
    ),
    cell.keys(),
  );
}
