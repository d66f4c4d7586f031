// What a review shows: the charts, the verdict on the turn at hand, and each seat's mistakes.

import { finalTable } from "../board/scores.js";
import { glimpsing } from "../board/suggestions.js";
import { badge, button, card, field, folded, menu, note, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, lead, percent, signed, word } from "../common/words.js";
import { chart } from "./chart.js";
import { MAIN_LINE } from "./study.js";

/** @import { Review } from "./review.js" */
/** @import { Study } from "./study.js" */

/** @type {[number, string][]} */
const TIMES = [
  [100, "Quick: 0.1 s a turn"],
  [300, "Usual: 0.3 s a turn"],
  [2000, "Deep: 2 s a turn"],
];
const WORST_SHOWN = 5;

/** @param {Api.ReviewResponse} verdict */
const isFlagged = ({ grade }) => grade !== "GRADE_BEST" && grade !== "GRADE_GOOD";

/** @param {Api.ReviewResponse} verdict */
const grade = (verdict) => h("span.grade", { class: word(verdict.grade) }, capital(word(verdict.grade)));

/** @param {Review} review @param {Study} study */
export function reviewView(review, study) {
  const { verdicts } = review;
  if (study.branch === MAIN_LINE && study.first === study.last) return card("Review", note("No turn has been played."));
  if (!verdicts.length && !review.running) return startCard(review);
  const here = study.branch === MAIN_LINE ? verdicts.find(({ number }) => number === study.turn + 1) : undefined;
  const end = study.line?.turns.at(-1)?.events.find((event) => event.game_end)?.game_end;
  return [
    h("section.card", null, progress(review), verdicts.length > 0 && charts(verdicts, study)),
    here && verdictCard(here, study),
    study.board.names.map((name, seat) => seatCard(review, study, seat, name)),
    end && h("section.card", null, folded("The final score, by source", finalTable(end.score))),
  ];
}

/** @param {Review} review */
const startCard = (review) =>
  card(
    "Review the game",
    note("Each turn is compared with the best one that the search finds."),
    field(
      "Depth",
      menu(TIMES, review.time_ms, (time_ms) => Object.assign(review, { time_ms })),
    ),
    button("Start the review", () => review.run(), { class: "primary" }),
  );

/** @param {Review} review */
function progress(review) {
  const { verdicts, running, finished } = review;
  return h(
    "div.spread",
    null,
    h("h2", null, finished ? "Review" : "Reviewing"),
    !finished &&
      h("progress", { max: verdicts[0]?.turns ?? 1, value: verdicts.length, "aria-label": "Turns reviewed" }),
    running && button("Stop", () => review.stop(), { class: "quiet" }),
    !running && !finished && button("Go on", () => review.run(), { class: "quiet" }),
    !running && button("Start again", () => review.clear(), { class: "quiet" }),
  );
}

/** @param {Api.ReviewResponse[]} verdicts @param {Study} study */
function charts(verdicts, study) {
  const leads = verdicts.map(({ played }) => played.expected_vp.map((_, seat) => lead(played.expected_vp, seat)));
  const widest = 10 * Math.max(1, Math.ceil(Math.max(...leads.flat().map(Math.abs)) / 10));
  const common = {
    turns: verdicts[0].turns,
    shown: study.turn - study.first,
    flags: verdicts.filter(isFlagged),
    go: (/** @type {number} */ index) => study.go(study.first + index, MAIN_LINE),
  };
  return [
    chart({
      ...common,
      title: "Chance to win",
      values: verdicts.map(({ played }) => played.win_probability),
      ticks: [0, 0.5, 1].map((chance) => [chance, percent(chance)]),
    }),
    chart({
      ...common,
      title: "Expected lead, in VP",
      values: leads,
      ticks: [-widest, 0, widest].map((vp) => [vp, `${vp}`]),
    }),
  ];
}

/** @param {Api.ReviewResponse} verdict @param {Study} study */
function verdictCard(verdict, study) {
  const { number, seat, played, best } = verdict;
  /** @param {string} label @param {Api.JudgedTurn} judged */
  const judgedTurn = (label, { turn, notation, win_probability, expected_vp }) =>
    button(
      [
        h("span", null, h("b", null, `${label}: `), notation),
        h(
          "span.odds",
          null,
          h("b", null, `${percent(win_probability[seat])} to win`),
          `lead ${signed(lead(expected_vp, seat))}`,
        ),
      ],
      () => study.play(turn),
      { class: "suggestion", ...glimpsing(study.board, turn) },
    );
  return h(
    "section.card.verdict",
    null,
    h("h2.mover", null, badge(seat), `Turn ${number}`, grade(verdict)),
    judgedTurn("Played", played),
    best.notation !== played.notation && judgedTurn("Better", best),
    isFlagged(verdict) && row(button("Try again from here", () => study.playFromHere(), { class: "primary" })),
  );
}

/** @param {Review} review @param {Study} study @param {number} seat @param {string} name */
function seatCard({ verdicts }, study, seat, name) {
  const own = verdicts.filter((verdict) => verdict.seat === seat);
  const flagged = own.filter(isFlagged).sort((one, other) => other.win_probability_loss - one.win_probability_loss);
  const items = flagged.map((verdict) =>
    button(
      [
        grade(verdict),
        `Turn ${verdict.number}`,
        h("span.odds", null, `\u2212${percent(verdict.win_probability_loss)}`),
      ],
      () => study.go(verdict.number - 1, MAIN_LINE),
      { class: "mistake-link", "aria-current": study.branch === MAIN_LINE && verdict.number === study.turn + 1 },
    ),
  );
  return (
    own.length > 0 &&
    h(
      "section.card",
      null,
      h("h2.mover", null, badge(seat), h("bdi", null, name)),
      note(`${own.length - flagged.length} of ${own.length} turns were good or the best.`),
      items.slice(0, WORST_SHOWN),
      items.length > WORST_SHOWN && folded(`${items.length - WORST_SHOWN} more`, items.slice(WORST_SHOWN)),
    )
  );
}
