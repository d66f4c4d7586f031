// Who plays, and with which box.

import { badge, menu, segments } from "../common/controls.js";
import { h } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { SetChoice } from "../library/boxes.js";

/** @import { Seat } from "../library/games.js" */

const GENTLE = new Map([
  [600, "novice"],
  [1200, "casual"],
]);
const RATING_STEP = 100;
const BY_RATING = "rated";
const SECONDS = [1, 3, 10, 30];

/** @type {Seat} */
export const PERSON = { name: "", level: null, seconds: 1 };
/** @type {Seat} */
export const BOT = { name: "", level: 0, elo: 1200, seconds: 1 };

/** @param {Seat[]} seats */
export const namesOf = (seats) =>
  seats.map(({ name, level, elo }, seat) => {
    if (name.trim()) return name.trim();
    if (elo) return `Bot, rated ${elo}`;
    if (level !== null) return level ? `Bot, level ${level}` : "Bot, full strength";
    const alone = seats.filter((each) => each.level === null).length === 1;
    return alone ? "You" : `Seat ${seat}`;
  });

/** The choices for a new game, which are remembered for the next. */
export class Seating {
  /** @param {string} key @param {Api.GetInfoResponse} info */
  constructor(key, info) {
    this.key = `seating.${key}`;
    this.info = info;
    this.set = new SetChoice();
    const { players, seats } = recall(this.key) ?? { players: 2, seats: [PERSON, BOT, BOT, BOT] };
    /** @type {{players: number, seats: Seat[]}} */
    this.chosen = { players, seats };
  }

  get seats() {
    return this.chosen.seats.slice(0, this.chosen.players);
  }

  /** @returns {Api.ComponentsSource} */
  get components() {
    return this.set.source;
  }

  /** @param {Partial<Seating["chosen"]>} changes */
  change(changes) {
    keep(this.key, Object.assign(this.chosen, changes));
  }

  view() {
    /** @type {[number, string][]} */
    const counts = [2, 3, 4].map((count) => [count, `${count} players`]);
    return [
      segments("Players", counts, this.chosen.players, (players) => this.change({ players })),
      seatRows(this.seats, this.info, (seats) =>
        this.change({ seats: [...seats, ...this.chosen.seats.slice(seats.length)] }),
      ),
      this.set.view(),
    ];
  }
}

/** @param {Api.GetInfoResponse} info @returns {[number, string][]} */
function ratings({ lowest_elo, highest_elo }) {
  const count = Math.floor((highest_elo - lowest_elo) / RATING_STEP) + 1;
  return Array.from({ length: count }, (_, index) => {
    const elo = lowest_elo + index * RATING_STEP;
    return [elo, GENTLE.has(elo) ? `${elo}, ${GENTLE.get(elo)}` : String(elo)];
  });
}

/** @param {Seat[]} seats @param {Api.GetInfoResponse} info @param {(seats: Seat[]) => unknown} changed */
export function seatRows(seats, info, changed) {
  /** @type {[number | string | null, string][]} */
  const players = info.levels.map(({ level, elo }) => [level, `Bot, level ${level} (rated ${elo})`]);
  players.unshift([null, "Person"], [BY_RATING, "Bot, by rating"]);
  players.push([0, "Bot, full strength"]);
  /** @type {[number, string][]} */
  const times = SECONDS.map((seconds) => [seconds, `${seconds} s a turn`]);
  const hints = namesOf(seats.map((seat) => ({ ...seat, name: "" })));
  return seats.map((seat, index) => {
    const change = (/** @type {Partial<Seat>} */ changes) => changed(seats.with(index, { ...seat, ...changes }));
    return h(
      "div.seat-row",
      badge(index),
      menu(
        players,
        seat.elo ? BY_RATING : seat.level,
        (level) => change(typeof level === "string" ? { level: 0, elo: BOT.elo } : { level, elo: undefined }),
        { "aria-label": `Who plays seat ${index}` },
      ),
      h("input", {
        type: "text",
        value: seat.name,
        maxlength: 60,
        placeholder: seat.level === null ? `Name (${hints[index]})` : "Name",
        "aria-label": `Name of seat ${index}`,
        onchange: (event) => change({ name: event.target.value }),
      }),
      seat.elo
        ? menu(ratings(info), seat.elo, (elo) => change({ elo }), { "aria-label": `Rating of seat ${index}` })
        : seat.level === 0 &&
            menu(times, seat.seconds, (seconds) => change({ seconds }), { "aria-label": `Time of seat ${index}` }),
    );
  });
}
