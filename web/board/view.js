// A board in the game's frame: its strip, its columns, and what a click has opened.

import { note } from "../common/controls.js";
import { h } from "../common/dom.js";
import { named } from "../common/words.js";
import { columns } from "./drawing.js";
import { gameLayout } from "./layout.js";
import { finalScore, ribbons } from "./scores.js";
import { standings } from "./standings.js";
import { choiceButton } from "./turn.js";

/** @import { Board } from "./board.js" */

const POPUP_WIDTH = 280;
const MARGIN = 8;

/** @param {Board} board @param {import("./layout.js").Parts} parts @param {Api.Scoring} [scoring] to show on the map */
export function boardLayout(board, parts, scoring) {
  const { stage, names, busy } = board;
  const { pictures, table } = board.glimpsed ?? board.sight;
  const score = table?.status.finished && table.score;
  if (!score && stage.right === "score") stage.turnTo(stage.seat);
  const above = { map: scoring && ribbons(scoring), ...(score && { score: finalScore(score, names) }) };
  return gameLayout(
    {
      stage,
      busy,
      strip: table && standings(stage, names, table),
      columns: columns(pictures, stage, names, board.lights, above),
      handlers: { onclick: (event) => board.clicked(event), onpointerover: (event) => board.pointedAt(event) },
      hasScore: Boolean(score),
      popup: popup(board),
      dismiss: () => Object.assign(board, { popup: undefined }),
    },
    parts,
  );
}

/** @param {Board} board */
function popup(board) {
  const opened = board.popup;
  if (!opened) return undefined;
  const { spot, title, made, routes, obstacles } = opened;
  const left = Math.max(MARGIN, Math.min(spot.left, document.documentElement.clientWidth - POPUP_WIDTH - MARGIN));
  const edge = spot.top < innerHeight / 2 ? `top: ${spot.bottom + 6}px` : `bottom: ${innerHeight - spot.top + 6}px`;
  const next = [...new Map(routes.map(([first]) => [first.notation, first])).values()];
  /** @param {Api.Choice} choice */
  const take = ({ notation }) =>
    board.goAlong({ ...opened, routes: routes.filter(([first]) => first.notation === notation) });
  return h(
    "div.popup.choices",
    { role: "status", style: `left: ${left}px; ${edge}; width: ${POPUP_WIDTH}px` },
    h(
      "p",
      h(
        "b",
        made.map(({ label }) => `${label} \u00b7 `),
      ),
      named(title, board.names),
    ),
    next.map((choice) => choiceButton(board, choice, { onclick: () => take(choice) })),
    obstacles.map(({ label, reason }) => note(`${label}: ${named(reason, board.names)}`)),
  );
}
