// A number of each seat, turn by turn.

import { h } from "../common/dom.js";

const [WIDTH, HEIGHT] = [340, 96];
const [LEFT, RIGHT, TOP, BOTTOM] = [36, 326, 8, 88];
const DASHES = ["", "6 3", "2 3", "8 3 2 3"];
const LABEL_HEIGHT = 10;

/**
 * @param {object} chart
 * @param {string} chart.title
 * @param {{index: number, values: number[], flagged?: number}[]} chart.points a turn's value for each seat, and the
 *   seat to mark
 * @param {number} chart.turns how many there will be
 * @param {[number, string][]} chart.ticks from the lowest to the highest value that is drawn
 * @param {number} chart.shown the index of the turn on the board
 * @param {(index: number) => unknown} chart.go
 */
export function chart({ title, points, turns, ticks, shown, go }) {
  const [low, high] = [ticks[0][0], ticks[ticks.length - 1][0]];
  const pitch = (RIGHT - LEFT) / Math.max(1, turns - 1);
  const x = (/** @type {number} */ index) => LEFT + pitch * index;
  const y = (/** @type {number} */ value) => BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const last = points[points.length - 1];
  const ends = last.values.map((value, seat) => ({ seat, at: y(value) })).sort((a, b) => a.at - b.at);
  // Labels of lines that end together are moved apart, and kept inside the picture.
  ends.forEach((end, rank) => {
    const lowest = BOTTOM + 4 - LABEL_HEIGHT * (ends.length - 1 - rank);
    end.at = Math.min(lowest, Math.max(end.at, rank ? ends[rank - 1].at + LABEL_HEIGHT : TOP));
  });
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return go(Math.round((((clientX - left) * WIDTH) / width - LEFT) / pitch));
  };
  return h(
    "figure.chart",
    h("figcaption", title),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}, turn by turn`, onclick },
      ticks.map(([value, label]) => [
        h("path.grid", { d: `M${LEFT} ${y(value)}H${RIGHT}` }),
        h("text", { x: LEFT - 4, y: y(value) + 3, "text-anchor": "end" }, label),
      ]),
      h("path.now", { d: `M${x(Math.max(0, Math.min(turns - 1, shown)))} ${TOP}V${BOTTOM}` }),
      ends.map(({ seat, at }) => [
        h(`polyline.seat-${seat}`, {
          points: points.map(({ index, values }) => `${x(index).toFixed(1)},${y(values[seat]).toFixed(1)}`).join(" "),
          "stroke-dasharray": DASHES[seat] || undefined,
        }),
        h("text.end", { x: x(last.index) + 4, y: at + 3 }, seat),
      ]),
      points.map(
        ({ index, values, flagged }) =>
          flagged !== undefined && h(`circle.seat-${flagged}`, { cx: x(index), cy: y(values[flagged]), r: 2.5 }),
      ),
    ),
  );
}
