// Ranked turns. Pointing at one shows it on the board.

import { bullets, button, folded } from "../common/controls.js";
import { h } from "../common/dom.js";
import { lead, percent, signed } from "../common/words.js";

/** @import { Board } from "./board.js" */

/**
 * @param {Board} board @param {number} seat @param {Api.Suggestion | Api.JudgedTurn} judged
 * @param {(turn: Api.Turn) => unknown} pick
 */
export function turnButton(board, seat, { turn, sentence, win_probability, expected_vp }, pick, label = "") {
  const [show, hide] = [() => board.glimpse(turn), () => board.endGlimpse()];
  const odds = [h("b", `${percent(win_probability[seat])} to win`), `lead ${signed(lead(expected_vp, seat))}`];
  return button([h("span", h("b", label), sentence), h("span.odds", odds)], () => pick(turn), {
    class: "suggestion",
    onmouseenter: show,
    onmouseleave: hide,
    onfocus: show,
    onblur: hide,
  });
}

/** @param {Board} board @param {Api.Suggestion[]} suggestions @param {(turn: Api.Turn) => unknown} pick */
export function suggestionList(board, suggestions, pick) {
  const seat = board.scene?.position.seat_to_move ?? 0;
  const items = suggestions.map((suggestion) => {
    const reasons = bullets(suggestion.consequences.map(({ text }) => text));
    const more = folded("Reasons and line", reasons, expectedLine(suggestion.line), sourceTable(suggestion, seat));
    const comparison = suggestion.comparison && h("p.comparison", `${suggestion.comparison}.`);
    return h("li", turnButton(board, seat, suggestion, pick), comparison, more);
  });
  return h("ol.suggestions", items);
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
export const expectedLine = (line) =>
  line.length > 1 &&
  h(
    "p.note.line",
    "Expected next: ",
    line.slice(1).map((turn) => h("code", turn)),
  );
