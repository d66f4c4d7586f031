// What a review shows: the charts, the verdict on the turn at hand, and each seat's mistakes.

import { seatTable } from "../board/scores.js";
import { expectedLine, turnButton } from "../board/suggestions.js";
import { badge, button, card, folded, mainButton, menuField, note, quietButton, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, lead, percent, word } from "../common/words.js";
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

/** @param {Api.ReviewResponse} verdict */
const isFlagged = ({ grade }) => grade !== "GRADE_BEST" && grade !== "GRADE_GOOD";

/** @param {Api.ReviewResponse} verdict */
const grade = (verdict) =>
  verdict.uncompared
    ? h("span.grade", "Not judged")
    : h("span.grade", { class: word(verdict.grade) }, capital(word(verdict.grade)));

/** What was given away, without a part that rounds to nothing.
 * @param {{win_probability_loss: number, lead_loss: number}} loss */
const lossText = ({ win_probability_loss, lead_loss }) =>
  [
    win_probability_loss >= 0.005 && `${percent(win_probability_loss)} to win`,
    lead_loss >= 0.5 && `${Math.round(lead_loss)} VP`,
  ]
    .flatMap((part) => (part ? `\u2212${part}` : []))
    .join(", ");

/** @param {Review} review @param {Study} study */
export function reviewView(review, study) {
  const { verdicts, seats, finished } = review.found;
  if (study.branch === MAIN_LINE && study.first === study.last) return card("Review", note("No turn has been played."));
  if (!verdicts.length && !review.running && !finished) return startCard(review, study.board.names);
  const here = study.branch === MAIN_LINE ? verdicts.find(({ number }) => number === study.turn + 1) : undefined;
  return [
    h("section.card", progress(review), verdicts.length > 0 && charts(verdicts, study)),
    here && verdictCard(here, study),
    study.board.names.map((_, seat) => seatCard(verdicts, seat, seats[seat], study)),
    seats.length > 0 && h("section.card", folded("The score at the game's end, by source", sources(seats))),
  ];
}

/** @param {Review} review @param {string[]} names */
function startCard(review, names) {
  const { wanted } = review;
  /** @type {[number | undefined, string][]} */
  const seats = names.map((name, seat) => [seat, `${seat}: ${name}`]);
  return card(
    "Review the game",
    note("Each turn is compared with the best one that the search finds."),
    menuField("Whose turns", [[undefined, "Everybody's"], ...seats], wanted.seat, (seat) =>
      Object.assign(wanted, { seat }),
    ),
    menuField("Depth", TIMES, wanted.time_ms, (time_ms) => Object.assign(wanted, { time_ms })),
    mainButton("Start the review", () => review.run()),
  );
}

/** @param {Review} review */
function progress(review) {
  const { running } = review;
  const { verdicts, finished } = review.found;
  const { index = -1, turns = 1 } = verdicts.at(-1) ?? {};
  return h(
    "div.spread",
    h("h2", finished ? "Review" : "Reviewing"),
    !finished && h("progress", { max: turns, value: index + 1, "aria-label": "Turns reviewed" }),
    running && quietButton("Stop", () => review.pause()),
    !running && !finished && quietButton("Go on", () => review.run()),
    !running && quietButton("Start again", () => review.clear()),
  );
}

/** @param {Api.ReviewResponse[]} verdicts @param {Study} study */
function charts(verdicts, study) {
  const leads = verdicts.map(({ played }) => played.expected_vp.map((_, seat) => lead(played.expected_vp, seat)));
  const widest = 10 * Math.max(1, Math.ceil(Math.max(...leads.flat().map(Math.abs)) / 10));
  const common = {
    turns: verdicts[0].turns,
    shown: study.turn - study.first,
    go: (/** @type {number} */ index) => study.go(study.first + index, MAIN_LINE),
  };
  /** @param {number[][]} values */
  const points = (values) =>
    verdicts.map((verdict, at) => ({
      index: verdict.index,
      values: values[at],
      flagged: isFlagged(verdict) ? verdict.seat : undefined,
    }));
  return [
    chart({
      ...common,
      title: "Chance to win",
      points: points(verdicts.map(({ played }) => played.win_probability)),
      ticks: [0, 0.5, 1].map((chance) => [chance, percent(chance)]),
    }),
    chart({
      ...common,
      title: "Expected lead, in VP",
      points: points(leads),
      ticks: [-widest, 0, widest].map((vp) => [vp, `${vp}`]),
    }),
  ];
}

/** @param {Api.ReviewResponse} verdict @param {Study} study */
function verdictCard(verdict, study) {
  const { number, seat, played, best, why } = verdict;
  /** @param {string} label @param {Api.JudgedTurn} judged */
  const shown = (label, judged) => turnButton(study.board, seat, judged, (turn) => study.play(turn), label);
  return h(
    "section.card.verdict",
    h("h2.mover", badge(seat), `Turn ${number}`, grade(verdict), h("small", lossText(verdict))),
    shown("Played: ", played),
    best.notation !== played.notation && [
      shown("Better: ", best),
      why.map((text) => h("p.status", text)),
      expectedLine(best.line),
    ],
    isFlagged(verdict) && row(mainButton("Try again from here", () => study.playFromHere())),
  );
}

/** @param {Api.ReviewResponse[]} verdicts @param {number} seat @param {Api.SeatSummary | undefined} summary @param {Study} study */
function seatCard(verdicts, seat, summary, study) {
  const own = verdicts.filter((verdict) => verdict.seat === seat && !verdict.uncompared);
  if (!own.length) return undefined;
  const flagged = own.filter(isFlagged);
  /** @param {number[]} indexes */
  const links = (indexes) =>
    indexes.flatMap((index) => own.filter((each) => each.index === index)).map((each) => turnLink(each, study));
  const worst = summary?.worst ?? [];
  const others = flagged.map(({ index }) => index).filter((index) => !worst.includes(index));
  return h(
    "section.card",
    h("h2.mover", badge(seat), h("bdi", study.board.names[seat])),
    note(`${own.length - flagged.length} of ${own.length} turns were good or the best.`),
    summary?.recurring_errors.map((error) =>
      folded(
        [h("b", error.text), `: ${error.indexes.length} times, ${Math.round(error.lead_loss)} VP of lead in all`],
        links(error.indexes),
      ),
    ),
    links(worst),
    others.length > 0 && (worst.length ? folded(`${others.length} more`, links(others)) : links(others)),
  );
}

/** @param {Api.ReviewResponse} verdict @param {Study} study */
const turnLink = (verdict, study) =>
  button(
    [grade(verdict), `Turn ${verdict.number}`, h("span.odds", lossText(verdict))],
    async () => {
      await study.go(verdict.number - 1, MAIN_LINE);
      document.querySelector(".verdict")?.scrollIntoView({ block: "nearest" });
    },
    {
      class: "mistake-link",
      "aria-current": study.branch === MAIN_LINE && verdict.number === study.turn + 1,
    },
  );

/** @param {Api.SeatSummary[]} seats */
const sources = (seats) =>
  seatTable(
    "VP",
    seats[0].vp_sources.map(({ label }, index) => [
      capital(label),
      seats.map(({ vp_sources }) => vp_sources[index].vp),
    ]),
    seats.map(({ vp_sources }) => vp_sources.reduce((total, { vp }) => total + vp, 0)),
  );
