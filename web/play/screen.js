// The screen of a game against bots, and the parts of it that a game at a real table shares.

import { log } from "../board/log.js";
import { scoringTable } from "../board/scores.js";
import { suggestionList } from "../board/suggestions.js";
import { consequences, moverHeading, ruleList, turnCard, turnKeys } from "../board/turn.js";
import { boardLayout } from "../board/view.js";
import { badge, button, mainButton, menuField, note, once, row, segments } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { named, ORDINALS } from "../common/words.js";
import { correctionOffer } from "../library/correction.js";
import { learn, tip, tipsAgain } from "./coach.js";
import { endCard } from "./ending.js";
import { addressOf, downloadRecord } from "./saved.js";
import { seatRows } from "./seats.js";
import { Sitting, USUAL_PACE_MS } from "./sitting.js";

/** @import { Content } from "../common/dom.js" */
/** @import { Game } from "../library/games.js" */
/** @import { Screen } from "../main.js" */

/**
 * @typedef {object} Additions of a real table
 * @property {Content} [dock] instead of the usual
 * @property {Content} [tools] beside the turn's buttons
 * @property {(turn: Api.RecordedTurn) => Content} [turnTools] in the list of turns
 * @property {() => unknown} [undo] instead of the usual, with no redo
 */

/** @type {[number, string][]} */
const PACES = [
  [3000, "Slow"],
  [USUAL_PACE_MS, "Steady"],
  [0, "At once"],
];
/** @type {[string, string][]} */
const PANELS = ["Turns", "Scoring", "Players", "Rules"].map((name) => [name, name]);

/** @param {Api.GetInfoResponse} info @param {Game} game @returns {Screen} */
export function playScreen(info, game) {
  const sitting = new Sitting(game);
  attempt(() => sitting.load());
  return sittingScreen(sitting, info);
}

/** @param {Sitting} sitting @param {Api.GetInfoResponse} info @param {() => Additions} additions @returns {Screen} */
export function sittingScreen(sitting, info, additions = () => ({})) {
  const { board, game } = sitting;
  let panel = "Turns";

  /** @param {Api.ReadRecordResponse} history @param {Additions} added */
  function panelView(history, { turnTools = () => undefined }) {
    const next = board.sight.table?.status.next_scoring;
    switch (panel) {
      case "Scoring":
        if (!next) return note("The game is over.");
        return [h("h3", `${ORDINALS[next.number - 1]} scoring, as the map stands`), scoringTable(next, board.names)];
      case "Players":
        return [
          seatRows(game.seats, info, (seats) => sitting.reseat(seats)),
          !sitting.atTable &&
            menuField("The bots' pace", PACES, recall("pace") ?? USUAL_PACE_MS, (ms) => keep("pace", ms)),
        ];
      case "Rules":
        return [ruleList(board), !sitting.atTable && tipsAgain()];
      default:
        return [!history.turns.length && note("No turn has been played."), log(history, board.names, turnTools)];
    }
  }

  function view() {
    const { history } = sitting;
    if (!history || !board.scene) return undefined;
    const added = additions();
    const { dock, tools, undo } = added;
    const next = endCard(sitting, info) || scoringCard(sitting) || dock || turnView(sitting, tools);
    const more = h(
      "section.card",
      row(
        button("Undo", once(undo ?? (() => sitting.undo())), { disabled: !undo && !sitting.canUndo }),
        button(
          "Redo",
          once(() => sitting.redo()),
          { disabled: Boolean(undo) || !history.taken_back.length },
        ),
        h("a.button", { href: addressOf({ ...game, kind: "analyse" }) }, "Analyse"),
        button("Download", () => downloadRecord(game)),
        board.scene.status.finished && tools,
      ),
      h("p.status", named(board.scene.status.text, board.names)),
      segments("Panels", PANELS, panel, (chosen) => (panel = chosen)),
      h("div.scrolls", { key: panel, tabindex: 0 }, panelView(history, added)),
    );
    const isCrowded = board.turn || sitting.hints || sitting.scoring || dock || board.scene.status.finished;
    const looks = isCrowded ? "crowded" : "";
    const shown = undo && dock ? dock : next;
    return boardLayout(
      board,
      { dock: [correctionOffer(game), shown], more, news: latestTurns(sitting), looks },
      sitting.scoring,
    );
  }

  return {
    view,
    close: () => sitting.close(),
    stored: () => sitting.followOtherTabs(),
    restyled: () => board.showAgain(),
    pressed: (event) => turnKeys(board, event),
  };
}

/** @param {Sitting} sitting @param {Content} tools */
function turnView(sitting, tools) {
  const { board, hints, atTable } = sitting;
  if (!board.sight.offer) return botCard(sitting, tools);
  const isListed = Array.isArray(hints);
  const ask = button(
    hints === "coming" ? "Thinking\u2026" : "Hint",
    () => (hints ? sitting.closeHints() : sitting.askForHints()),
    {
      "aria-pressed": isListed,
    },
  );
  const instead =
    isListed &&
    h(
      "div.scrolls.hints",
      suggestionList(board, hints, (turn) => board.setSteps([turn])),
    );
  /** @param {Api.Turn} turn */
  const play = (turn) => {
    if (!atTable) learn(turn);
    return sitting.play(turn);
  };
  return [turnCard(board, play, { tools: [ask, tools], instead }), !atTable && !isListed && tip(board, false)];
}

/** What the others did since the mover's last turn. @param {Sitting} sitting */
function latestTurns({ history, board }) {
  const turns = history?.turns.slice(1 - board.names.length) ?? [];
  const items = turns.map(({ seat, sentence }) => h("p", badge(seat), h("span", sentence)));
  return h("div.latest", { role: "log", "aria-label": "The latest turns" }, items);
}

/** @param {Sitting} sitting @param {Content} tools */
function botCard(sitting, tools) {
  const { board, stalled } = sitting;
  const { turn } = board;
  const { preview } = board.sight;
  if (turn && preview) {
    const moved = () => board.busy || sitting.play(turn);
    return h(
      "section.card.turn.announced",
      moverHeading(board, "Move its pieces"),
      row(mainButton("They are moved", once(moved), { class: "primary confirm", "data-focus": true }), tools),
      h("p.so-far", preview.sentence),
      h("div.scrolls", { tabindex: 0 }, consequences(preview, board.names)),
    );
  }
  const heading = moverHeading(board, stalled ? "got no answer" : "is thinking\u2026");
  return h("section.card.waiting", heading, stalled && button("Ask again", () => sitting.load()));
}

/** @param {Sitting} sitting */
function scoringCard(sitting) {
  const { scoring, board } = sitting;
  if (!scoring || sitting.history?.status.finished) return undefined;
  const gains = scoring.vp.map((vp, seat) => h("p", badge(seat), h("bdi", board.names[seat]), h("b", `+${vp} VP`)));
  const close = mainButton("Go on", () => sitting.closeScoring(), { "data-focus": true });
  return [
    h(
      "section.card.scoring",
      { role: "status", class: !board.scene?.open && !sitting.atTable && "waiting" },
      h("div.spread", h("h2", `${ORDINALS[scoring.number - 1]} scoring`), close),
      h("div.gains", gains),
    ),
    !sitting.atTable && tip(board, true),
  ];
}
