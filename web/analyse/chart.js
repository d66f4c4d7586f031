// How the game stood, turn by turn, and how it stands now.

import { button, segments } from "../common/controls.js";
import { h, remembering } from "../common/dom.js";
import { lead, ORDINALS, percent, range, signed, word } from "../common/words.js";
import { isError } from "./review.js";

/** @import { Study } from "./study.js" */
/** @typedef {{win_probability: number[], expected_vp: number[]}} Odds */
/** @typedef {{turn: number, odds: Odds, error?: Api.ReviewResponse}} Point */

const DASHES = [undefined, "8 3", "2 3", "8 3 2 3"];
const LEAD_STEP = 10;
/** @type {[boolean, string][]} */
const MEASURES = [
  [false, "Chance"],
  [true, "Lead"],
];

/** Each seat's chance to win, along the board's edge. @param {Odds | undefined} odds @param {string[]} names */
export function evaluationBar(odds, names) {
  const chances = odds?.win_probability ?? [];
  const words = chances.map((chance, seat) => `${names[seat]} ${percent(chance)}`).join(", ");
  const shares = chances.map((chance, seat) =>
    h(`span.seat-${seat}`, { style: `flex-grow: ${chance.toFixed(2)}` }, chance >= 0.12 && Math.round(100 * chance)),
  );
  return h(
    "div.bar",
    { role: "img", "aria-label": `Chance to win: ${words}`, title: `Chance to win: ${words}` },
    shares,
  );
}

/** A verdict gives two points, before and after the choice, so that a line drops at an error by its loss.
 * @param {Api.Evaluation[]} evaluations @param {Api.ReviewResponse[]} verdicts @returns {Point[]} */
function pointsOf(evaluations, verdicts) {
  const [first, last] = [verdicts[0]?.number ?? 0, verdicts.at(-1)?.number ?? -1];
  const quick = evaluations.map((odds) => ({ turn: odds.turns_played, odds }));
  const judged = verdicts.flatMap((verdict) => [
    { turn: verdict.number, odds: verdict.uncompared ? verdict.played : verdict.best },
    { turn: verdict.number, odds: verdict.played, error: isError(verdict) ? verdict : undefined },
  ]);
  return [...quick.filter(({ turn }) => turn < first), ...judged, ...quick.filter(({ turn }) => turn > last)];
}

/** @param {Study} study @param {import("./review.js").Review} review */
export function chart(study, review, size = { isLarge: false }) {
  let showsLead = false;
  const count = () => Math.max(1, study.root?.turns.length ?? 0);
  const x = (/** @type {number} */ turn) => (100 * (turn - study.first)) / count();

  const plot = remembering((/** @type {Api.Evaluation[]} */ evaluations, verdicts, /** @type {boolean} */ ofLead) => {
    const points = pointsOf(evaluations, /** @type {Api.ReviewResponse[]} */ (verdicts));
    if (!points.length) return undefined;
    const seats = range(study.board.names.length);
    const leads = points.flatMap(({ odds }) => seats.map((seat) => Math.abs(lead(odds.expected_vp, seat))));
    const widest = LEAD_STEP * Math.max(1, Math.ceil(Math.max(...leads) / LEAD_STEP));
    /** From the top: where a seat's line runs, or where its band ends. @param {Odds} odds @param {number} seat */
    const y = ({ win_probability, expected_vp }, seat) =>
      ofLead
        ? 50 - (48 * lead(expected_vp, seat)) / widest
        : 100 - 100 * win_probability.slice(0, seat + 1).reduce((sum, chance) => sum + chance, 0);
    const along = (/** @type {number} */ seat) =>
      points.map(({ turn, odds }) => `${x(turn).toFixed(2)},${y(odds, seat).toFixed(1)}`).join(" ");
    const ends = `${x(points.at(-1)?.turn ?? 0)},100 ${x(points[0].turn)},100`;
    const shapes = ofLead
      ? seats.map((seat) => h(`polyline.seat-${seat}`, { points: along(seat), "stroke-dasharray": DASHES[seat] }))
      : seats.toReversed().map((seat) => h(`polygon.seat-${seat}`, { points: `${along(seat)} ${ends}` }));
    const errors = points.flatMap(({ turn, odds, error }) => {
      if (!error || !(ofLead ? error.lead_loss : error.win_probability_loss)) return [];
      const height = y(odds, ofLead ? error.seat : Math.min(error.seat, seats.length - 2));
      const title = `Turn ${turn}, ${study.board.names[error.seat]}: ${error.grade_text}`;
      return h("i.error", { class: word(error.grade), title, style: `left: ${x(turn)}%; top: ${height}%` });
    });
    const scorings = study.root?.turns.flatMap(({ number, events }) =>
      events.flatMap(({ scoring }) =>
        scoring
          ? h("span.milestone", { style: `right: ${100 - x(number)}%` }, `${ORDINALS[scoring.number - 1]} scoring`)
          : [],
      ),
    );
    const picture = h(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      shapes,
      h("path", { d: "M0 50h100" }),
    );
    return [picture, ofLead && h("span.scale", `${signed(widest).slice(0, -2)} VP`), scorings, errors];
  });

  /** @param {MouseEvent & {currentTarget: Element}} event */
  function onclick({ clientX, currentTarget }) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return study.go(study.first + Math.round(((clientX - left) / width) * count()), study.root);
  }

  return () => {
    const title = showsLead ? "Expected lead in VP" : "Chance to win";
    const now = Math.min(study.turn, study.first + count());
    return h(
      "figure.chart",
      h(
        "figcaption",
        segments("The chart shows", MEASURES, showsLead, (chosen) => (showsLead = chosen)),
        button("Larger", () => (size.isLarge = !size.isLarge), { class: "quiet", "aria-pressed": size.isLarge }),
      ),
      h(
        "div.plot",
        { role: "img", "aria-label": `${title}, turn by turn`, onclick },
        h("div", plot(study.evaluations, review.found.verdicts, showsLead)),
        h("i.now", { style: `left: ${x(now)}%` }),
      ),
    );
  };
}
