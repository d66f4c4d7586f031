// The screen of an analysis.

import { log } from "../board/log.js";
import { finalTable } from "../board/scores.js";
import { suggestionList } from "../board/suggestions.js";
import { gameLayout, turnCard, turnKeys } from "../board/turn.js";
import { badge, button, card, download, folded, menu, note, quietButton, row, segments } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { counted, percent } from "../common/words.js";
import { downloadRecord } from "../play/saved.js";
import { opener } from "./open.js";
import { Review } from "./review.js";
import { reviewView } from "./review-view.js";
import { MAIN_LINE, Study, studyOf } from "./study.js";

/** @type {[string, string][]} */
const TABS = [
  ["search", "Best turns"],
  ["review", "Review"],
  ["game", "Game"],
];

/**
 * @param {Api.GetInfoResponse} info @param {import("../library/games.js").Game} game @param {string} part
 * @returns {import("../main.js").Screen}
 */
export function analyseScreen(info, game, part) {
  const study = new Study(studyOf(game));
  const review = new Review(study.game);
  const openAnother = opener(info);
  const { board } = study;
  let tab = "";

  /** The review needs the cores more than the search of one position does. @param {string} chosen */
  function showTab(chosen) {
    tab = chosen;
    study.wanted = tab === "search";
    history.replaceState(null, "", `#analyse/${study.game.id}/${tab}`);
    return study.search();
  }

  showTab(TABS.some(([name]) => name === part) ? part : "search");
  attempt(() => study.load());
  if (tab === "review" && game.kind !== "analyse") attempt(() => review.run());

  /** @type {Record<string, () => number>} */
  const moves = {
    Home: () => study.first,
    ArrowLeft: () => study.turn - 1,
    ArrowRight: () => study.turn + 1,
    End: () => study.last,
  };

  function stepper() {
    const { turn, first, last, branches, branch } = study;
    /** @param {string} key @param {string} sign @param {string} label @param {boolean} disabled */
    const step = (key, sign, label, disabled) =>
      button(sign, () => study.go(moves[key]()), { "aria-label": label, "aria-keyshortcuts": key, disabled });
    /** @type {[number, string][]} */
    const lines = branches.map(({ from, label }, index) => [index, `Branch at turn ${from + 1}: ${label}`]);
    const change = (/** @type {number} */ line) =>
      study.go(line in branches ? branches[line].from + 1 : branches[branch].from, line);
    return h(
      "section.card.stepper",
      row(
        step("Home", "\u00ab", "To the start", turn === first),
        step("ArrowLeft", "\u2039", "Back one turn", turn === first),
        h("input", {
          type: "range",
          min: first,
          max: last,
          value: turn,
          "aria-label": "Turns played",
          oninput: (event) => study.go(event.target.valueAsNumber),
        }),
        step("ArrowRight", "\u203a", "Forward one turn", turn === last),
        step("End", "\u00bb", "To the end", turn === last),
      ),
      h("p.status", { "aria-live": "polite" }, board.scene?.status.text),
      lines.length > 0 &&
        row(
          menu([[MAIN_LINE, "The game"], ...lines], branch, change, { "aria-label": "Line" }),
          branch !== MAIN_LINE && quietButton("Delete", () => study.deleteBranch()),
        ),
    );
  }

  function searchTab() {
    const { analysis, live, next, score } = study;
    const status = board.scene?.status;
    if (status?.finished && score) return card("Final score", finalTable(score));
    if (status?.workers_to_draw)
      return card(
        "A draw is due",
        button("Draw at random", () => study.play()),
      );
    const toggle = h("input", { type: "checkbox", checked: live, onchange: () => study.setLive(!live) });
    const timedOut = analysis?.stats.stop_reason === "STOP_REASON_TIME";
    return h(
      "section.card",
      { key: "search" },
      h(
        "div.spread",
        h("label", toggle, " Live analysis"),
        analysis && h("small.effort", counted(analysis.stats.iterations, "iteration"), analysis.final ? "" : "\u2026"),
        timedOut && quietButton("Deeper", () => study.search(info.limits.max_time_ms)),
      ),
      analysis && chances(analysis.suggestions[0].win_probability),
      analysis
        ? suggestionList(board, analysis.suggestions, (turn) => study.play(turn))
        : live && note("Searching\u2026"),
      next && note(`Played here: ${next.sentence}`),
    );
  }

  function gameTab() {
    const position = `${JSON.stringify(board.scene?.position, null, 2)}\n`;
    const { id } = study.game;
    /** @param {Api.RecordedTurn} turn */
    const show = ({ number }) =>
      quietButton(number === study.turn ? "On the board" : "Show", () => study.go(number), {
        "aria-current": number === study.turn,
      });
    return [
      h(
        "section.card",
        { key: "game" },
        row(
          button("Download the record", () => downloadRecord({ id, record: study.record })),
          button("This position", () => download(`nippon-${id}-${study.turn}.json`, position), {
            "aria-label": "Download this position",
          }),
        ),
        folded("Open another game", openAnother()),
      ),
      study.line && card("Turns", log(study.line, show)),
    ];
  }

  function view() {
    if (!board.scene) return undefined;
    const fromHere = button("Play from here", () => study.playFromHere());
    const turn = turnCard(board, (made) => study.play(made), "Play it");
    return gameLayout(
      board,
      [stepper(), board.turn && turn],
      segments("Panels", TABS, tab, showTab),
      h(
        "div.stack",
        { key: tab },
        tab === "search" ? searchTab() : tab === "game" ? gameTab() : reviewView(review, study),
      ),
      turn && !board.turn && h("section.card", folded("Try a turn of your own", turn), row(fromHere)),
    );
  }

  return {
    view,
    close() {
      study.close();
      review.stop();
    },
    stored: () => study.followOtherTabs(),
    restyled: () => board.showAgain(),
    pressed(event) {
      if (!Object.hasOwn(moves, event.key)) return turnKeys(board, event);
      event.preventDefault();
      return study.go(moves[event.key]());
    },
  };
}

/** Each seat's chance to win, as one bar. @param {number[]} shares */
const chances = (shares) => [
  h(
    "div.bar",
    shares.map((share, seat) => h(`span.seat-${seat}`, { style: `flex-grow: ${share}` })),
  ),
  h(
    "p.spread.chances",
    shares.map((share, seat) => h("span", badge(seat), ` ${percent(share)}`)),
  ),
];
