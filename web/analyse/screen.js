// The screen of an analysis.

import { turnCard, turnKeys } from "../board/turn.js";
import { boardLayout } from "../board/view.js";
import { button, card, download, folded, once, row, segments } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { named } from "../common/words.js";
import { addressOf, downloadRecord } from "../play/saved.js";
import { chart, evaluationBar } from "./chart.js";
import { Lesson } from "./lesson.js";
import { waysOn } from "./lines.js";
import { opener } from "./open.js";
import { Review } from "./review.js";
import { reviewView, verdictCard } from "./review-view.js";
import { Study } from "./study.js";
import { followTheTurn, turnList } from "./turn-list.js";

/** @type {[string, string][]} */
const TABS = [
  ["turns", "Turns"],
  ["review", "Review"],
  ["game", "Game"],
];

/**
 * @param {Api.GetInfoResponse} info @param {import("../library/games.js").Game} game @param {string} part
 * @returns {import("../main.js").Screen}
 */
export function analyseScreen(info, game, part) {
  let reviewsAtOnce = part === "review" && game.kind !== "analyse";
  const study = new Study(game, async () => {
    await review.load();
    if (reviewsAtOnce) attempt(() => review.run());
    reviewsAtOnce = false;
  });
  const review = new Review(study);
  const { board, search } = study;
  const size = { isLarge: false };
  const [openAnother, turns, plot] = [opener(info), turnList(study, review), chart(study, review, size)];
  /** @type {Lesson | undefined} */
  let lesson;
  let tab = "";

  /** @param {string} chosen */
  function showTab(chosen) {
    tab = chosen;
    followTheTurn();
    history.replaceState(null, "", `${addressOf(study.game)}/${tab}`);
  }

  showTab(TABS.some(([name]) => name === part) ? part : "turns");
  if (tab === "review") board.stage.show("more");
  attempt(() => study.load());

  /** @param {Api.ReviewResponse[]} mistakes */
  function teach(mistakes) {
    lesson = new Lesson(review, mistakes, () => (lesson = undefined));
    return lesson.set(0);
  }

  /** From a variation, the mistakes are counted from where it left the game. @param {1 | -1} way */
  function nextMistake(way) {
    let { line, turn } = study;
    for (; line?.parent; line = line.parent) turn = line.from + 0.5;
    const found = review.errors.filter(({ number }) => way * (number - turn) > 0).at(way > 0 ? 0 : -1);
    return found && (() => study.go(found.number, study.root));
  }

  /** The other lines that have a turn of this number, round and round. @param {1 | -1} way */
  function otherLine(way) {
    const { line, turn } = study;
    const from = line?.from === turn - 1 ? (line.parent ?? line) : line;
    const lines = from ? waysOn(from, turn - 1) : [];
    const next = line && lines.at((lines.indexOf(line) + way) % lines.length);
    return next && next !== line ? () => study.go(turn, next) : undefined;
  }

  /** By key: a sign, its words, and what it does, unless it can do nothing now.
   * @returns {Record<string, [string, string, (() => unknown) | undefined]>} */
  function moves() {
    const { turn, first, last } = study;
    /** @param {number} number */
    const to = (number) => (number !== turn && number >= first && number <= last ? () => study.go(number) : undefined);
    return {
      Home: ["\u00ab", "To the start", to(first)],
      ArrowLeft: ["\u2039", "Back one turn", to(turn - 1)],
      ArrowRight: ["\u203a", "Forward one turn", to(turn + 1)],
      End: ["\u00bb", "To the end", to(last)],
      "[": ["\u2039?", "Previous mistake", nextMistake(-1)],
      "]": ["?\u203a", "Next mistake", nextMistake(1)],
      ArrowUp: ["", "", otherLine(-1)],
      ArrowDown: ["", "", otherLine(1)],
    };
  }

  const stepper = () =>
    h(
      "div.stepper",
      Object.entries(moves()).map(
        ([key, [sign, label, move]]) =>
          sign &&
          button(sign, () => move?.(), {
            "aria-label": label,
            title: label,
            "aria-keyshortcuts": key,
            disabled: !move,
          }),
      ),
    );

  function gameTab() {
    const position = `${JSON.stringify(board.scene?.position, null, 2)}\n`;
    const { id } = study.game;
    return [
      row(
        button("Download the record", () => downloadRecord(study.game)),
        button("This position", () => download(`nippon-${id}-${study.turn}.json`, position), {
          "aria-label": "Download this position",
        }),
        board.sight.offer &&
          button(
            "Play from here",
            once(() => study.playFromHere()),
          ),
      ),
      !board.turn &&
        !lesson &&
        folded(
          "Make a turn with the keyboard",
          turnCard(board, (made) => study.play(made)),
        ),
      folded("Open another game", openAnother()),
    ];
  }

  function dock() {
    if (lesson) return lesson.view();
    const play = (/** @type {Api.Turn} */ turn) => study.play(turn);
    const { max_time_ms } = info.limits;
    if (board.turn) return [search.view(undefined, max_time_ms), turnCard(board, play, { label: "Play it" })];
    const due = board.scene?.status.workers_to_draw;
    return [
      board.sight.offer && search.view(play, max_time_ms),
      Boolean(due) &&
        card(
          "A draw is due",
          button("Draw at random", () => study.play()),
        ),
      verdictCard(review, teach),
    ];
  }

  function view() {
    if (!board.scene) return undefined;
    // A lesson is about one position, so stepping away ends it.
    const task = lesson?.mistakes.at(lesson.at);
    if (task && (task.number !== study.turn + 1 || !study.isOnTheGame)) lesson?.end();
    const panel = tab === "turns" ? turns() : tab === "game" ? gameTab() : reviewView(review, teach);
    return boardLayout(board, {
      dock: dock(),
      more: h(
        "section.card",
        segments("Panels", TABS, tab, showTab),
        h("div.scrolls", { key: tab, tabindex: 0 }, panel),
      ),
      foot: [h("p.status.unseen", { "aria-live": "polite" }, named(board.scene.status.text, board.names)), stepper()],
      bar: evaluationBar(search.found?.suggestions[0] ?? study.evaluation, board.names),
      chart: plot(),
      looks: size.isLarge ? "analysing large-chart" : "analysing",
    });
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
      const known = moves();
      if (!Object.hasOwn(known, event.key)) return turnKeys(board, event);
      const move = known[event.key][2];
      if (move) event.preventDefault();
      return move?.();
    },
  };
}
