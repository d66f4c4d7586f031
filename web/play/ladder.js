// The opponents, from a novice up to full strength.

/** @import { Seat } from "../library/games.js" */
/** @typedef {{label: string, name: string, seat: Omit<Seat, "name">}} Rung */

const RATED = new Map([
  [600, "Novice"],
  [900, "Beginner"],
  [1200, "Casual"],
  [1500, "Steady"],
  [1800, "Seasoned"],
  [2100, "Sharp"],
  [2400, "Strong"],
  [2700, "Master"],
]);
const SECONDS = [1, 3, 10, 30];

/** @param {Omit<Seat, "name">} seat a bot's @returns {Rung} */
export function rungOf({ level, elo, seconds }) {
  const seat = { level, elo, seconds };
  if (level) return { seat, name: `Level ${level} bot`, label: `Bot at level ${level}` };
  if (!elo) return { seat, name: "Full-strength bot", label: `Full strength, ${seconds} s a turn` };
  const title = RATED.get(elo);
  return { seat, name: title ? `${title} bot` : `Bot ${elo}`, label: `${title ?? "A"} bot, rated ${elo}` };
}

/** @param {Api.GetInfoResponse} info */
export const ladder = ({ lowest_elo, highest_elo }) => [
  ...[...RATED.keys()]
    .filter((elo) => elo >= lowest_elo && elo <= highest_elo)
    .map((elo) => rungOf({ level: 0, elo, seconds: 1 })),
  ...SECONDS.map((seconds) => rungOf({ level: 0, seconds })),
];

/** After a win, the rung above the strongest bot. After a loss, the one below, if there is one.
 * @param {Api.GetInfoResponse} info @param {Seat[]} bots @param {boolean} won */
export function nextRung(info, bots, won) {
  /** @param {Omit<Seat, "name">} seat */
  const height = ({ level, elo, seconds }) =>
    elo ?? info.levels.find((each) => each.level === level)?.elo ?? info.highest_elo + seconds;
  const beaten = Math.max(...bots.map(height));
  const rungs = ladder(info);
  return won ? rungs.find(({ seat }) => height(seat) > beaten) : rungs.findLast(({ seat }) => height(seat) < beaten);
}
