// Who plays, and with which box.

import { badge, field, menu, segments } from "../common/controls.js";
import { h } from "../common/dom.js";
import { keep, recall, savedBoxes } from "../common/storage.js";

/** @import { Seat } from "../common/storage.js" */

export const FIRST_SET = "stand-in-2";
const SECONDS = [1, 3, 10, 30];

/** @type {Seat} */
export const PERSON = { name: "", level: null, seconds: 1 };
/** @type {Seat} */
export const BOT = { name: "", level: 4, seconds: 1 };

/** @param {Seat[]} seats */
export const namesOf = (seats) =>
  seats.map(({ name, level }, seat) => {
    if (name.trim()) return name.trim();
    if (level !== null) return level ? `Bot, level ${level}` : "Bot, full strength";
    const alone = seats.filter((each) => each.level === null).length === 1;
    return alone ? "You" : `Seat ${seat}`;
  });

/** The sets to choose from, with the text of each as its value. @param {Api.GetInfoResponse} info */
export function setOptions(info) {
  /** @type {[Api.ComponentsSource, string][]} */
  const sets = info.component_sets.map(({ name }) => [{ name }, name]);
  for (const { name, json } of savedBoxes()) sets.push([{ json }, `${name} (your box)`]);
  return sets.map(([source, label]) => /** @type {[string, string]} */ ([JSON.stringify(source), label]));
}

/** The choices for a new game, which are remembered for the next. */
export class Seating {
  /** @param {string} key @param {Api.GetInfoResponse} info */
  constructor(key, info) {
    this.key = `seating.${key}`;
    this.info = info;
    this.sets = setOptions(info);
    /** @type {{players: number, seats: Seat[], set: string}} */
    this.chosen = recall(this.key) ?? { players: 2, seats: [PERSON, BOT, BOT, BOT], set: "" };
    if (!this.sets.some(([set]) => set === this.chosen.set)) this.chosen.set = JSON.stringify({ name: FIRST_SET });
  }

  get seats() {
    return this.chosen.seats.slice(0, this.chosen.players);
  }

  /** @returns {Api.ComponentsSource} */
  get components() {
    return JSON.parse(this.chosen.set);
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
      field(
        "Components",
        menu(this.sets, this.chosen.set, (set) => this.change({ set })),
      ),
    ];
  }
}

/** @param {Seat[]} seats @param {Api.GetInfoResponse} info @param {(seats: Seat[]) => unknown} changed */
export function seatRows(seats, info, changed) {
  /** @type {[number | null, string][]} */
  const players = info.levels.map(({ level }) => [level, `Bot, level ${level}`]);
  players.unshift([null, "Person"]);
  players.push([0, "Bot, full strength"]);
  /** @type {[number, string][]} */
  const times = SECONDS.map((seconds) => [seconds, `${seconds} s a turn`]);
  const hints = namesOf(seats.map((seat) => ({ ...seat, name: "" })));
  return seats.map((seat, index) => {
    const change = (/** @type {Partial<Seat>} */ changes) => changed(seats.with(index, { ...seat, ...changes }));
    return h(
      "div.seat-row",
      null,
      badge(index),
      menu(players, seat.level, (level) => change({ level }), { "aria-label": `Who plays seat ${index}` }),
      h("input", {
        type: "text",
        value: seat.name,
        maxlength: 60,
        placeholder: seat.level === null ? `Name (${hints[index]})` : "Name",
        "aria-label": `Name of seat ${index}`,
        onchange: (event) => change({ name: event.target.value }),
      }),
      seat.level === 0 &&
        menu(times, seat.seconds, (seconds) => change({ seconds }), { "aria-label": `Time of seat ${index}` }),
    );
  });
}
