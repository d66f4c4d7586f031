// Ranked turns. Pointing at one shows it on the board.

import { bullets, button, folded } from "../common/controls.js";
import { h } from "../common/dom.js";
import { lead, percent, signed } from "../common/words.js";

/** @import { Board } from "./board.js" */

/** @param {Board} board @param {Api.Turn} turn */
export function glimpsing(board, turn) {
  const [show, hide] = [() => board.glimpse(turn), () => board.endGlimpse()];
  return { onmouseenter: show, onmouseleave: hide, onfocus: show, onblur: hide };
}

/** @param {Board} board @param {Api.Suggestion[]} suggestions @param {(turn: Api.Turn) => unknown} pick */
export function suggestionList(board, suggestions, pick) {
  const seat = board.scene?.position.seat_to_move ?? 0;
  const items = suggestions.map(({ turn, sentence, win_probability, expected_vp, consequences, line }) =>
    h(
      "li",
      null,
      button(
        [
          h("span", null, sentence),
          h(
            "span.odds",
            null,
            h("b", null, `${percent(win_probability[seat])} to win`),
            `lead ${signed(lead(expected_vp, seat))}`,
          ),
        ],
        () => pick(turn),
        { class: "suggestion", ...glimpsing(board, turn) },
      ),
      folded("Reasons and line", bullets(consequences.map(({ text }) => text)), expectedLine(line)),
    ),
  );
  return h("ol.suggestions", null, items);
}

/** @param {string[]} line */
export const expectedLine = (line) =>
  line.length > 1 &&
  h(
    "p.line",
    null,
    "Expected next: ",
    line.slice(1).map((turn) => h("code", null, turn)),
  );
