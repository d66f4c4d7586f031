// The screen of a game against bots, and the parts of it that a game at a real table shares.

import { log } from "../board/log.js";
import { finalTable, scoringTable } from "../board/scores.js";
import { suggestionList } from "../board/suggestions.js";
import { gameLayout, rulesCard, seatHeading, turnCard, turnKeys } from "../board/turn.js";
import { badge, button, card, folded, menuField, note, quietButton, row } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { counted, ORDINALS } from "../common/words.js";
import { correctionOffer } from "../library/correction.js";
import { downloadRecord } from "./saved.js";
import { seatRows } from "./seats.js";
import { Sitting, USUAL_PACE_MS } from "./sitting.js";

/** @import { Content } from "../common/dom.js" */
/** @import { Game } from "../library/games.js" */
/** @import { Screen } from "../main.js" */

/** @type {[number, string][]} */
const PACES = [
  [3000, "Slow"],
  [USUAL_PACE_MS, "Steady"],
  [0, "At once"],
];

/** @param {Api.GetInfoResponse} info @param {Game} game @returns {Screen} */
export function playScreen(info, game) {
  const sitting = new Sitting(game);
  attempt(() => sitting.load());
  return { ...sittingEvents(sitting), view: () => sittingView(sitting, info) };
}

/** @param {Sitting} sitting @returns {Omit<Screen, "view">} */
export const sittingEvents = (sitting) => ({
  close: () => sitting.close(),
  stored: () => sitting.followOtherTabs(),
  restyled: () => sitting.board.showAgain(),
  pressed: (event) => turnKeys(sitting.board, event),
});

/**
 * @param {Sitting} sitting @param {Api.GetInfoResponse} info
 * @param {{dock?: Content, tools?: Content, turnTools?: (turn: Api.RecordedTurn) => Content}} [more]
 */
export function sittingView(sitting, info, { dock, tools, turnTools = () => undefined } = {}) {
  const { board, game, history } = sitting;
  if (!history || !board.scene) return undefined;
  const next = board.scene.status.next_scoring;
  const pace = menuField("The bots' pace", PACES, recall("pace") ?? USUAL_PACE_MS, (ms) => keep("pace", ms));
  return gameLayout(
    board,
    [
      correctionOffer(game),
      scoringCard(sitting),
      dock || endCard(sitting) || playerCard(sitting) || waitingCard(sitting),
    ],
    sitting.finalScore && card("Final score", finalTable(sitting.finalScore)),
    h(
      "section.card",
      h("p.status", board.scene.status.text),
      row(
        button("Undo", () => sitting.undo(), { disabled: !sitting.undoable }),
        history.taken_back.length > 0 &&
          button("Redo all", () => sitting.redo(), { title: history.taken_back.join("\n") }),
        tools,
        h("a.button", { href: `#analyse/${game.id}` }, "Analyse"),
        button("Download", () => downloadRecord(game)),
      ),
      next && folded(`${ORDINALS[next.number - 1]} scoring, as the map stands`, scoringTable(next)),
      folded(
        "Players",
        seatRows(game.seats, info, (seats) => sitting.reseat(seats)),
        !sitting.atTable && pace,
      ),
    ),
    rulesCard(board),
    card("Turns", history.turns.length ? undefined : note("None yet."), log(history, turnTools)),
  );
}

/** @param {Sitting} sitting */
function playerCard(sitting) {
  const { board, hints, game, atTable } = sitting;
  if (!board.scene || !board.sight.offer) return undefined;
  const byBot = game.seats[board.scene.position.seat_to_move].level !== null;
  const ask = button(hints === "coming" ? "Thinking\u2026" : "Hint", () => hints !== "coming" && sitting.askForHints());
  /** @param {Api.Turn} turn */
  const pick = (turn) => {
    sitting.hints = undefined;
    return board.setSteps([turn]);
  };
  const close = quietButton("Close", () => Object.assign(sitting, { hints: undefined }));
  return [
    latestTurns(sitting),
    turnCard(board, (turn) => sitting.play(turn), atTable && byBot ? "Move its pieces" : "Confirm", ask),
    Array.isArray(hints) &&
      h("section.card.hints", h("div.spread", h("h2", "Hints"), close), suggestionList(board, hints, pick)),
  ];
}

/** What the others did since the mover's last turn. @param {Sitting} sitting */
function latestTurns({ history, board }) {
  const turns = history?.turns.slice(1 - board.names.length) ?? [];
  const items = turns.map(({ seat, sentence }) => h("p", badge(seat), sentence));
  return h("div.latest", { role: "log", "aria-label": "The latest turns" }, items);
}

/** @param {Sitting} sitting */
function waitingCard(sitting) {
  const { board, stalled } = sitting;
  const heading = seatHeading(
    board,
    board.scene?.position.seat_to_move ?? 0,
    stalled ? "got no answer" : "is thinking\u2026",
  );
  return [
    latestTurns(sitting),
    h("section.card.waiting", heading, stalled && button("Ask again", () => sitting.load())),
  ];
}

/** @param {Sitting} sitting */
function scoringCard(sitting) {
  const { scoring, finalScore } = sitting;
  if (!scoring || finalScore) return undefined;
  const close = quietButton("Close", () => Object.assign(sitting, { scoring: undefined }));
  const heading = h("h2", `${ORDINALS[scoring.number - 1]} scoring`);
  return h("section.card.scoring", { role: "status" }, h("div.spread", heading, close), scoringTable(scoring));
}

/** @param {Sitting} sitting */
function endCard({ board, game, finalScore }) {
  if (!finalScore || !board.scene?.status.finished) return undefined;
  const { winners } = board.scene.status;
  const { total } = finalScore.seats[winners[0]];
  const names = winners.map((seat) => [badge(seat), h("bdi", board.names[seat])]);
  return h(
    "section.card.result",
    { role: "status" },
    h(
      "p.note",
      `${winners.length > 1 ? "Winners" : "Winner"}, with ${total} VP after ${counted(board.scene.position.turns_played, "turn")}`,
    ),
    h("h2.mover", names),
    row(
      h("a.button.primary", { href: `#analyse/${game.id}/review`, "data-focus": true }, "Review the game"),
      h("a.button", { href: `#${game.kind}` }, "New game"),
    ),
  );
}
