// A game's turns, the latest first.

import { badge, folded } from "../common/controls.js";
import { h } from "../common/dom.js";
import { finalTable, scoringTable } from "./scores.js";

/** @import { Content } from "../common/dom.js" */
/** @typedef {Pick<Api.ReadRecordResponse, "turns" | "corrections" | "turns_before">} History */

/** @param {History} history @param {(turn: Api.RecordedTurn) => Content} tools */
export function log({ turns, corrections, turns_before }, tools) {
  /** @param {number} number */
  const correctionsAfter = (number) =>
    corrections
      .filter(({ after_turn }) => after_turn === number)
      .map(({ text, comment }) => h("li.correction", h("div", `Corrected: ${text}`, remark(comment))));
  const entries = turns.flatMap((turn) => [
    h(
      "li",
      h("span.number", turn.number),
      badge(turn.seat),
      h("div", turn.sentence, remark(turn.comment), turn.events.map(eventOnce), tools(turn)),
    ),
    ...correctionsAfter(turn.number),
  ]);
  // Turned round by the style sheet, so that a new turn adds one element and moves none.
  return h("ol.log", correctionsAfter(turns_before), entries);
}

/** @param {string} comment */
const remark = (comment) => comment && h("q", comment);

/** @type {WeakMap<Api.Event, Content>} */
const described = new WeakMap();

/** The same description again spares every redraw the tables of all scorings. @param {Api.Event} happened */
function eventOnce(happened) {
  if (!described.has(happened)) described.set(happened, event(happened));
  return described.get(happened);
}

/** @param {Api.Event} event */
function event({ text, scoring, game_end, row_moved }) {
  if (scoring) return folded(text, scoringTable(scoring));
  if (game_end) return folded(text, finalTable(game_end.score));
  return !row_moved && h("small", text);
}
