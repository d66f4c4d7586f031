// Ranked turns. Pointing at one shows it on the board. Every word about them is the service's.

import { button, note, quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { consequences } from "./turn.js";

/** @import { Board } from "./board.js" */
/** @import { Props } from "../common/dom.js" */

/** @param {Board} board @param {Api.Turn} turn @returns {Props} */
function glimpsing(board, turn) {
  const hide = () => board.endGlimpse();
  return {
    onpointerenter: (event) => event.pointerType === "mouse" && board.glimpse(turn),
    onkeyup: () => board.glimpse(turn),
    onpointerleave: hide,
    onblur: hide,
  };
}

/** @param {Board} board @param {Api.Suggestion[]} suggestions @param {(turn: Api.Turn) => unknown} pick @param {Props} [props] */
export function suggestionList(board, suggestions, pick, props = {}) {
  const items = suggestions.map((suggestion) => {
    const { turn, sentence, outlook, comparison, variants, line } = suggestion;
    const face = [h("span.sentence", sentence), h("b.outlook", outlook)];
    const others = variants.map((each) =>
      quietButton(each.sentence, () => pick(each.turn), glimpsing(board, each.turn)),
    );
    return h(
      "li",
      button(face, () => pick(turn), { class: "suggestion", title: sentence, ...glimpsing(board, turn) }),
      h(
        "details",
        h("summary", "Why"),
        comparison && h("p.comparison", `${comparison}.`),
        consequences(suggestion, board.names),
        others.length > 0 && h("div.variants", note("The same idea:"), others),
        expectedLine(line),
        sourceTable(suggestion, board.seat),
      ),
    );
  });
  return h("ol.suggestions", props, items);
}

/** @param {Api.Suggestion} suggestion @param {number} seat */
function sourceTable({ expected_vp_by_source, expected_vp }, seat) {
  const row = (/** @type {string} */ label, /** @type {number[]} */ vp) =>
    h("tr", h("th", { scope: "row" }, label), h("td", vp[seat].toFixed(1)));
  const parts = expected_vp_by_source.filter(({ vp }) => Math.abs(vp[seat]) >= 0.05);
  const rows = parts.map(({ label, vp }) => row(label, vp));
  const total = h("tfoot", row("In all", expected_vp));
  return parts.length > 0 && h("table.figures", h("caption", "Expected final VP"), h("tbody", rows), total);
}

/** @param {string[]} line */
const expectedLine = (line) =>
  line.length > 1 &&
  h(
    "p.note.line",
    "Expected next: ",
    line.slice(1).map((turn) => h("code", turn)),
  );
