// What a review shows: how well each seat played, what decided the game, and the verdict on the turn at hand.

import { seatTable } from "../board/scores.js";
import { badge, button, folded, mainButton, menuField, note, quietButton, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, word } from "../common/words.js";
import { gradeLabel } from "./grades.js";
import { isError } from "./review.js";

/** @import { Review } from "./review.js" */
/** @typedef {(mistakes: Api.ReviewResponse[]) => unknown} Teach */

/** @type {[number, string][]} */
const TIMES = [
  [100, "Quick: 0.1 s a turn"],
  [300, "Usual: 0.3 s a turn"],
  [2000, "Deep: 2 s a turn"],
];

/** @param {Review} review @param {Teach} teach */
export function reviewView(review, teach) {
  const { study, running } = review;
  const { verdicts, summary, finished } = review.found;
  if (!study.root?.turns.length) return note("No turn has been played.");
  if (!verdicts.length && !running && !finished) return startForm(review);
  const { names } = study.board;
  const deciding = summary?.deciding_turns.map(({ number, seat, text, advice }) =>
    button([h("b", badge(seat), ` Turn ${number}. `), text, h("small", advice)], () => study.go(number, study.root), {
      class: "deciding",
    }),
  );
  return [
    progress(review),
    names.map((_, seat) => seatSummary(review, seat, teach)),
    deciding?.length ? [h("h3", "What decided the game"), deciding] : undefined,
    summary && folded("The score at the game's end, by source", sources(summary.seats, names)),
    summary?.rating_note && note(summary.rating_note),
  ];
}

/** @param {Review} review */
function startForm(review) {
  const { wanted } = review;
  /** @type {[number | undefined, string][]} */
  const seats = review.study.board.names.map((name, seat) => [seat, name]);
  const choose = (/** @type {number | undefined} */ seat) => Object.assign(wanted, { seat });
  return [
    mainButton("Start the review", () => review.run()),
    note("Each turn is compared with the best one that the search finds."),
    menuField("Whose turns", [[undefined, "Everybody's"], ...seats], wanted.seat, choose),
    menuField("Depth", TIMES, wanted.time_ms, (time_ms) => Object.assign(wanted, { time_ms })),
  ];
}

/** @param {Review} review */
function progress(review) {
  const { running, study } = review;
  const { verdicts, finished } = review.found;
  const done = (verdicts.at(-1)?.index ?? -1) + 1;
  return h(
    "div.spread",
    h("h2", finished ? "Review" : "Reviewing"),
    !finished && h("progress", { max: study.root?.turns.length, value: done, "aria-label": "Turns reviewed" }),
    running && quietButton("Stop", () => review.pause()),
    !running && !finished && quietButton("Go on", () => review.run()),
    !running && quietButton("Start again", () => review.clear()),
  );
}

/** @param {Review} review @param {number} seat @param {Teach} teach */
function seatSummary(review, seat, teach) {
  const { verdicts, summary } = review.found;
  if (!verdicts.some((verdict) => verdict.seat === seat)) return undefined;
  const mistakes = review.errors.filter((verdict) => verdict.seat === seat);
  const { accuracy, rating_text, grades = [], habit } = summary?.seats[seat] ?? {};
  const counts = grades.map(
    ({ grade, label, turns }) => turns > 0 && h("span.grade", { class: word(grade) }, `${label} ${turns}`),
  );
  return h(
    "section.summary",
    h(
      "h3.mover",
      badge(seat),
      h("bdi", review.study.board.names[seat]),
      accuracy !== undefined && h("span.accuracy", h("b", `${Math.round(accuracy)}%`), " accuracy"),
    ),
    rating_text && note(`Rating: ${rating_text}`),
    h("p.grades", counts),
    habit && h("p", h("b", `${habit.text}. `), `${habit.cost_text} ${habit.advice}`),
    mistakes.length > 0 && button(`Learn from your mistakes (${mistakes.length})`, () => teach(mistakes)),
  );
}

/** @param {Api.SeatSummary[]} seats @param {string[]} names */
const sources = (seats, names) =>
  seatTable(
    seats[0].vp_sources.map(({ label }, index) => [
      capital(label),
      seats.map(({ vp_sources }) => vp_sources[index].vp),
    ]),
    seats.map(({ vp_sources }) => vp_sources.reduce((total, { vp }) => total + vp, 0)),
    names,
  );

/** The turn that led to the board, and what the review makes of it. @param {Review} review @param {Teach} teach */
export function verdictCard(review, teach) {
  const { study } = review;
  const { played } = study;
  if (!played) return undefined;
  const verdict = study.isOnTheGame ? review.verdictOn(played.number) : undefined;
  const wrong = verdict && isError(verdict) ? verdict : undefined;
  return h(
    "section.card.verdict",
    { class: wrong && "wrong" },
    h(
      "div.scrolls",
      { tabindex: 0 },
      h(
        "p.played",
        badge(played.seat),
        h("b", ` ${played.number}. `),
        played.sentence,
        " ",
        verdict && gradeLabel(verdict),
      ),
      wrong && [
        wrong.loss_text && note(`It gave away ${wrong.loss_text}.`),
        h("p", h("b", "Better: "), wrong.best.sentence),
        wrong.why.map((text) => note(text)),
      ],
    ),
    wrong &&
      row(
        quietButton("Play the better turn", () => study.play(wrong.best.turn, wrong.number - 1)),
        quietButton("Try it yourself", () => teach([wrong])),
      ),
  );
}
