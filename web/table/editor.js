// What lies on a real table, entered on the board itself: tap a piece, and change it. The service checks every change.

import { columnOf, columns, holds, spotOf } from "../board/drawing.js";
import { gameLayout } from "../board/layout.js";
import { drawBoard } from "../board/pictures.js";
import { reveal, Stage } from "../board/stage.js";
import { standings } from "../board/standings.js";
import { bullets, button, Latest, row } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { range } from "../common/words.js";
import { call, Refusal } from "../service/connect.js";
import { faultOf } from "./faults.js";
import { CITY_SLOTS, PICKERS } from "./pickers.js";

/** @import { Content } from "../common/dom.js" */
/** @import { Light } from "../board/drawing.js" */

/**
 * @typedef {{kind: string, index: number, key: string}} Cursor a picker, and the city, slot, row or seat that it is for
 *
 * @typedef {object} Draft what is kept over a reload
 * @property {Api.Position} position which is changed in place
 * @property {"set-up" | "under way" | "correction"} task a set-up is only cities and rewards
 * @property {Cursor} [cursor]
 * @property {number} [stop] how far the way round has come, which a tap on another piece interrupts
 */

const AMOUNTS = ["vp", "yen", "coal", "blueprints"];

/** @param {string} kind @returns {Cursor} */
const at = (kind, index = 0, key = "") => ({ kind, index, key });

/** What StartRecord takes. @param {Draft} draft */
export const startOf = ({ position, task }) =>
  task === "set-up"
    ? { set_up: { players: position.players.length, cities: position.cities, rewards: position.rewards } }
    : { position };

export class Editor {
  /** @type {import("./faults.js").Fault[]} */
  faults = [];
  /** @type {string[]} */
  warnings = [];
  /** Whether the service has accepted the table as it is now. */
  sound = false;
  stage = new Stage();
  /** @type {import("../board/pictures.js").Picture[]} */
  #pictures = [];
  #busy = true;
  #checking = new Latest();

  /**
   * @param {Draft} draft @param {Api.ComponentsSource} components @param {Api.GetComponentsResponse} set
   * @param {string[]} names @param {() => void} changed
   */
  constructor(draft, components, set, names, changed) {
    this.draft = draft;
    this.components = components;
    this.set = set;
    this.names = names;
    this.changed = changed;
    this.numbers = JSON.parse(set.json);
    this.#point(draft.cursor ?? this.#tour[0] ?? at("any"));
  }

  get position() {
    return this.draft.position;
  }

  /** @returns {number} */
  get rowSize() {
    return this.numbers.players[this.names.length].row_size;
  }

  /** A whole row may move into a slot. */
  get slotSize() {
    return Math.max(this.numbers.workers.per_slot, this.rowSize);
  }

  get #cursor() {
    return this.draft.cursor ?? at("any");
  }

  /** The way round a table that is entered from nothing. */
  get #tour() {
    const { task, position } = this.draft;
    const each = (/** @type {string} */ kind, /** @type {unknown[]} */ { length }) =>
      range(length).map((index) => at(kind, index));
    if (task === "correction") return [];
    if (task === "set-up") return [...each("city", position.cities), at("rewards")];
    const boards = range(position.players.length).flatMap((seat) => [
      ...AMOUNTS.map((key) => at("amount", seat, key)),
      at("board", seat),
    ]);
    return [...each("city", position.cities), at("waiting"), at("progress"), at("map"), ...boards];
  }

  get #stop() {
    const { kind, index, key } = this.#cursor;
    return this.#tour.findIndex((each) => each.kind === kind && each.index === index && each.key === key);
  }

  /** @returns {Cursor | undefined} */
  get #next() {
    return this.#tour[(this.draft.stop ?? 0) + (this.#stop < 0 ? 0 : 1)];
  }

  /** Where the cursor is on the board. */
  get #spot() {
    const { kind, index, key } = this.#cursor;
    const city = this.position.cities[index]?.name;
    /** @type {Record<string, [string, string]>} */
    const spots = {
      city: ["map", `city ${city}`],
      tile: ["map", `city_slot ${city} ${key}`],
      map: ["map", ""],
      slot: ["supply", `slot ${index}`],
      row: ["supply", `row ${index}`],
      progress: ["supply", `marker ${this.position.marker}`],
      waiting: ["supply", "slot 0"],
      rewards: ["supply", "reward blueprints 2"],
      any: [this.stage.front, ""],
    };
    const own = { amount: key, workers: "workers", factory: `factory ${key}`, achievements: `achievement ${key}` }[
      kind
    ];
    const [column, place] = spots[kind] ?? [`seat-${index}`, own ?? ""];
    return { column, place, seat: index };
  }

  /** @param {Cursor} cursor */
  #point(cursor) {
    this.draft.cursor = cursor;
    if (this.#stop >= 0) this.draft.stop = this.#stop;
    this.stage.show(this.#spot.column);
    reveal(`[data-target="${this.#spot.place}"]`);
  }

  /** @param {Cursor} cursor */
  #go(cursor) {
    this.#point(cursor);
    this.changed();
  }

  /** @param {() => unknown} edit @param {boolean} isDone whether the picker has nothing more to ask */
  change(edit, isDone = false) {
    edit();
    if (isDone) this.#point(this.#next ?? at("any"));
    this.changed();
    return this.check();
  }

  /** Gives a seat a factory, in place of the one that it has for that product. @param {number} seat @param {string} id */
  build(seat, id) {
    const player = this.position.players[seat];
    const isAlike = (/** @type {Api.Factory} */ other) => other.id.split("-")[0] === id.split("-")[0];
    const built = { goods: 0, machine: 0, ...player.factories.find(isAlike), id };
    this.#point(at("factory", seat, id));
    return this.change(() =>
      Object.assign(player, { factories: [...player.factories.filter((each) => !isAlike(each)), built] }),
    );
  }

  /** @param {Event} event */
  #tapped(event) {
    const spot = spotOf(event);
    if (!spot) return undefined;
    const [kind, first = "", second = ""] = spot.place.split(" ");
    const { position } = this;
    const seat = spot.seat ?? this.stage.seat;
    const player = /** @type {any} */ (position.players[seat]);
    const city = position.cities.findIndex(({ name }) => name === first);
    if (kind === "reward") return this.change(() => this.#turnPile(first, Number(second)));
    if (kind === "city") return this.#go(at("city", city));
    if (this.draft.task === "set-up") return kind === "city_slot" && this.#go(at("city", city));
    switch (kind) {
      case "city_slot":
        return this.#go(position.cities[city].slots.length < CITY_SLOTS ? at("city", city) : at("tile", city, second));
      case "worker":
      case "slot":
      case "row":
        return this.#go(at(kind === "row" ? kind : "slot", Number(first)));
      case "marker":
        this.#point(at("progress"));
        return this.change(() => Object.assign(position, { marker: Number(first) }));
      case "track":
        // Its place counts from where the marker is drawn, which may be a tap behind.
        return this.change(() => Object.assign(player, { [`${first}_step`]: this.#drawnStep(spot.element) }));
      case "contract": {
        const others = player.contracts_fulfilled.filter((/** @type {number} */ each) => each !== Number(first));
        const toggled = others.length < player.contracts_fulfilled.length ? others : [...others, Number(first)];
        return this.change(() => Object.assign(player, { contracts_fulfilled: toggled }));
      }
      case "factory":
        return spot.seat === undefined ? this.build(seat, first) : this.#go(at("factory", seat, first));
      case "region":
        return this.#go(at("map"));
      case "site":
        return this.#go(at("factories", seat));
      case "achievement":
        return this.#go(at("achievements", seat, first));
      case "workers":
        return this.#go(at(kind, seat));
      default:
        return typeof player[kind] === "number" && this.#go(at("amount", seat, kind));
    }
  }

  /** @param {Element} step */
  #drawnStep(step) {
    const track = step.getAttribute("data-target")?.replace(/\S+$/, "");
    return [...(step.parentElement?.querySelectorAll(`[data-target^="${track}"]`) ?? [])].indexOf(step);
  }

  /** A set-up takes tiles from full piles. Otherwise a tap adds one, and a full pile goes back to none.
   * @param {string} kind @param {number} multiplier */
  #turnPile(kind, multiplier) {
    const { per_pile, extra_tiles } = this.numbers.rewards;
    const piles = this.position.rewards.find((each) => each.multiplier === multiplier);
    /** @type {[any, string, number]} */
    const [owner, key, most] = kind === "extra" ? [this.position, "extra_tiles", extra_tiles] : [piles, kind, per_pile];
    const isDown = this.draft.task === "set-up" || kind === "extra";
    if (kind !== "extra" || this.draft.task !== "set-up") owner[key] = (owner[key] + (isDown ? most : 1)) % (most + 1);
  }

  async check() {
    const { components, position, names } = this;
    const signal = this.#checking.start();
    this.sound = false;
    this.#busy = true;
    const drawn = drawBoard({ draft: position, components }, signal).then(({ pictures }) => {
      this.#pictures = pictures;
      redraw();
    });
    try {
      const [{ warnings }] = await Promise.all([
        call("RulesService/StartRecord", { ...startOf(this.draft), components }, signal),
        drawn,
      ]);
      const doubts = warnings.map((each) => /^(.*?): (.*)$/s.exec(each) ?? ["", "", each]);
      this.warnings = doubts.map(([, field, description]) => faultOf({ field, description }, position, names).text);
      Object.assign(this, { faults: [], sound: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const faults = error.faults.length ? error.faults : [{ field: "", description: error.message }];
      Object.assign(this, { faults: faults.map((fault) => faultOf(fault, position, names)), warnings: [] });
      await drawn.catch(() => {});
    } finally {
      if (!signal.aborted) this.#busy = false;
    }
  }

  close() {
    this.#checking.stop();
  }

  /** On the way round, what is still missing is no fault yet. */
  get #isEarly() {
    return (this.draft.stop ?? 0) < this.#tour.length - 1;
  }

  #state() {
    const open = this.position.cities.filter(({ slots }) => slots.length < CITY_SLOTS).map(({ name }) => name);
    if (open.length) return h("p.note", `Still to enter: ${open.length > 1 ? "cities" : "city"} ${open.join(", ")}.`);
    const [fault] = this.faults;
    if (!fault) return bullets(this.warnings, "doubts");
    const picture = this.#pictures.find((each) => holds(each, fault));
    const show = () => {
      if (picture) this.stage.show(columnOf(picture.name));
      reveal(".faulty");
    };
    const more = this.faults.length > 1 ? ` And ${this.faults.length - 1} more.` : "";
    return button(fault.text + more, show, { class: this.#isEarly ? "fault early" : "fault" });
  }

  /** @param {Content[]} buttons */
  view(...buttons) {
    const { stage, names, position } = this;
    const cursor = this.#cursor;
    const { title, body } = PICKERS[cursor.kind](this, cursor);
    const [stop, tour] = [this.#stop, this.#tour];
    /** @type {Light[]} */
    const faulty = this.#isEarly ? [] : this.faults.map(({ place, seat }) => ({ place, seat, kind: "faulty" }));
    const next = this.#next;
    const picker = h(
      "section.card.picker",
      h("h2.mover", { "aria-live": "polite" }, title),
      h("div.scrolls", { key: JSON.stringify(cursor), tabindex: 0 }, body),
      h("div", { role: "status" }, this.#state()),
      row(
        stop > 0 && button("Back", () => this.#go(tour[stop - 1])),
        next && button("Next", () => this.#go(next), { class: "next" }),
        buttons,
      ),
    );
    const isWhole = this.draft.task !== "set-up";
    return gameLayout(
      {
        stage,
        busy: this.#busy,
        strip: standings(
          stage,
          names,
          { position },
          isWhole ? (seat) => this.#go(at("amount", seat, "yen")) : undefined,
        ),
        columns: columns(this.#pictures, stage, names, [{ ...this.#spot, kind: "pointed" }, ...faulty]),
        handlers: { onclick: (event) => this.#tapped(event), class: "editing" },
      },
      { dock: picker },
    );
  }
}
