// Who plays, and with which box.

import { badge, menu, segments } from "../common/controls.js";
import { h } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { YOU } from "../common/words.js";
import { SetChoice } from "../library/boxes.js";
import { ladder, rungOf } from "./ladder.js";

/** @import { Seat } from "../library/games.js" */

/** @type {Seat} */
export const PERSON = { name: "", level: null, seconds: 1 };
/** @type {Seat} */
export const BOT = { name: "", level: 0, elo: 600, seconds: 1 };

/** @param {Seat} seat */
export const isBot = ({ level }) => level !== null;

/** @param {Seat[]} seats */
export function namesOf(seats) {
  const alone = seats.filter((each) => !isBot(each)).length === 1;
  const usual = seats.map((each, seat) => (isBot(each) ? rungOf(each).name : alone ? YOU : `Seat ${seat}`));
  const isShared = (/** @type {string} */ name) => usual.indexOf(name) !== usual.lastIndexOf(name);
  return seats.map(({ name }, seat) => name.trim() || usual[seat] + (isShared(usual[seat]) ? ` ${seat}` : ""));
}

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

  /** @param {Seat[]} seats */
  seat(seats) {
    this.#change({ players: seats.length, seats: [...seats, ...this.chosen.seats.slice(seats.length)] });
  }

  /** @param {Partial<Seating["chosen"]>} changes */
  #change(changes) {
    keep(this.key, Object.assign(this.chosen, changes));
  }

  view() {
    /** @type {[number, string][]} */
    const counts = [2, 3, 4].map((count) => [count, `${count} players`]);
    return [
      segments("Players", counts, this.chosen.players, (players) => this.#change({ players })),
      seatRows(this.seats, this.info, (seats) => this.seat(seats)),
      this.set.view(),
    ];
  }
}

/** @param {Seat[]} seats @param {Api.GetInfoResponse} info @param {(seats: Seat[]) => unknown} changed */
export function seatRows(seats, info, changed) {
  const hints = namesOf(seats.map((seat) => ({ ...seat, name: "" })));
  return seats.map((seat, index) => {
    const own = isBot(seat) ? rungOf(seat) : undefined;
    // A saved game may have a bot that stands between two rungs.
    const rungs = new Map([...ladder(info), ...(own ? [own] : [])].map((rung) => [rung.label, rung.seat]));
    /** @type {[string, string][]} */
    const players = ["Person", ...rungs.keys()].map((label) => [label, label]);
    const change = (/** @type {Seat} */ other) => changed(seats.with(index, other));
    return h(
      "div.seat-row",
      badge(index),
      menu(players, own?.label ?? "Person", (label) => change({ ...(rungs.get(label) ?? PERSON), name: seat.name }), {
        "aria-label": `Who plays seat ${index}`,
      }),
      h("input", {
        type: "text",
        value: seat.name,
        maxlength: 60,
        placeholder: own ? "Name" : `Name (${hints[index]})`,
        "aria-label": `Name of seat ${index}`,
        onchange: (event) => change({ ...seat, name: event.target.value }),
      }),
    );
  });
}
