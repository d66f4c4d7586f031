// A game's turns, the latest first.

import { badge, folded } from "../common/controls.js";
import { h } from "../common/dom.js";
import { named, ORDINALS } from "../common/words.js";
import { scoringTable } from "./scores.js";

/** @import { Content } from "../common/dom.js" */

/** A turn's entry is described once for each number of its events. @type {WeakMap<Api.RecordedTurn, Content[]>} */
const entries = new WeakMap();

/**
 * @param {Pick<Api.ReadRecordResponse, "turns" | "corrections" | "turns_before">} history @param {string[]} names
 * @param {(turn: Api.RecordedTurn) => Content} tools
 */
export function log({ turns, corrections, turns_before }, names, tools) {
  /** @param {number} number */
  const correctionsAfter = (number) =>
    corrections.filter(({ after_turn }) => after_turn === number).map((each) => correctionEntry(each, names));
  /** @param {Api.RecordedTurn} turn */
  const entry = (turn) => {
    const known = entries.get(turn) ?? [];
    entries.set(turn, known);
    const events = () => turn.events.map((each) => event(each, names));
    known[turn.events.length] ??= h(
      "li",
      h("span.number", turn.number),
      badge(turn.seat),
      h("div", turn.sentence, remark(turn.comment), events(), tools(turn)),
    );
    return known[turn.events.length];
  };
  // Turned round by the style sheet, so that a new turn adds one element and moves none.
  return h(
    "ol.log",
    correctionsAfter(turns_before),
    turns.map((turn) => [entry(turn), correctionsAfter(turn.number)]),
  );
}

/** @param {string} text as a record writes it @param {string[]} names */
const correctionText = (text, names) => text.replace(/\bseat (\d)/g, (_, seat) => `${names[seat]}:`);

/** @param {Api.Correction} correction @param {string[]} names */
export const correctionEntry = ({ text, comment }, names) =>
  h("li.corrected", h("div", `Corrected. ${correctionText(text, names)}`, remark(comment)));

/** The service's lines on what no longer fits a record. @param {string} reason @param {string[]} names */
export const misfits = (reason, names) =>
  reason
    .split(/'fix (.*?)'/)
    .map((part, index) => (index % 2 ? `the correction "${correctionText(part, names)}"` : named(part, names)))
    .join("");

/** @param {string} comment */
export const remark = (comment) => comment && h("q", comment);

/** @param {Api.Event} event @param {string[]} names */
function event({ text, scoring, row_moved }, names) {
  if (scoring) return folded(`${ORDINALS[scoring.number - 1]} scoring`, scoringTable(scoring, names));
  return !row_moved && h("small", named(text, names));
}
