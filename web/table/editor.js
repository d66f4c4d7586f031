// A form for what lies on a real table. The service checks it as it is filled in, and draws it once it is whole.

import { drawing } from "../board/drawing.js";
import { badge, bullets, button, card, footer, Latest, menu, menuField, note } from "../common/controls.js";
import { h } from "../common/dom.js";
import { isDark } from "../common/theme.js";
import { ACHIEVEMENTS, COLOURS, capital, PRODUCTS, range, word } from "../common/words.js";
import { call, pause, Refusal } from "../service/connect.js";
import { collection, counter, pieceRow } from "./pieces.js";

/** @import { Content } from "../common/dom.js" */

const CHECK_AFTER_MS = 150;
const CITY_SLOTS = 4;

/** What StartRecord takes for a set-up or for a game under way. @param {Api.Position} position @param {boolean} whole */
export const startOf = (position, whole) =>
  whole
    ? { position }
    : { set_up: { players: position.players.length, cities: position.cities, rewards: position.rewards } };

export class Editor {
  /** @type {{field: string, description: string}[]} */
  faults = [];
  /** @type {string[]} */
  warnings = [];
  /** Whether the service has accepted the table as it is now. */
  sound = false;
  /** @type {Api.Panel[]} */
  #panels = [];
  #checking = new Latest();

  /**
   * @param {object} given
   * @param {Api.Position} given.position which is changed in place
   * @param {boolean} given.whole false for a set-up, which is only cities and rewards
   * @param {Api.ComponentsSource} given.components
   * @param {Api.GetComponentsResponse} given.set
   * @param {string[]} given.names
   * @param {() => void} given.changed
   */
  constructor(given) {
    this.given = given;
    this.numbers = JSON.parse(given.set.json);
  }

  async check() {
    const { position, whole, components } = this.given;
    const signal = this.#checking.start();
    this.sound = false;
    await pause(CHECK_AFTER_MS, signal);
    try {
      const started = await call("RulesService/StartRecord", { ...startOf(position, whole), components }, signal);
      const request = { position: started.position, components, dark: isDark() };
      this.#panels = (await call("RulesService/DrawBoard", request, signal)).panels;
      Object.assign(this, { faults: [], warnings: started.warnings, sound: true });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const faults = error.faults.length ? error.faults : [{ field: "", description: error.message }];
      this.faults = faults.map((fault) => ({ ...fault, field: fault.field.replace(/^(position|set_up)\.?/, "") }));
    }
  }

  close() {
    this.#checking.stop();
  }

  /** @param {Content[]} buttons */
  view(...buttons) {
    const { position, whole } = this.given;
    const { cities, players } = position;
    const open = cities.filter(({ slots }) => slots.length < CITY_SLOTS).map(({ name }) => name);
    const faults = this.faults.map(
      ({ field: path, description }) => `${path && `${placeName(path, position)}: `}${description}`,
    );
    const state = open.length ? [`Still to enter: ${open.length > 1 ? "cities" : "city"} ${open.join(", ")}.`] : faults;
    const verdict = this.sound && bullets(["The table is consistent.", ...this.warnings]);
    return [
      h(
        "div.forms",
        card(
          "Cities",
          note("Tap each city's products, from the lowest foreign number to the highest."),
          cities.map((city) => this.#city(city)),
        ),
        whole && this.#workers(),
        this.#rewards(),
        whole && this.#progress(),
        whole && players.map((player, seat) => this.#player(player, seat)),
      ),
      h("div.preview", { hidden: !this.sound }, drawing(this.#panels, this.given.names)),
      footer([bullets(state, open.length ? "" : "faults"), verdict], buttons),
    ];
  }

  /** A handler that sets one field. @template Owner @template {keyof Owner} Key @param {Owner} owner @param {Key} key */
  #setter(owner, key) {
    return (/** @type {Owner[Key]} */ value) => {
      owner[key] = value;
      this.given.changed();
      return this.check();
    };
  }

  /** @param {string} label @param {any} owner @param {string | number} key */
  #counter(label, owner, key, step = 1, shownLabel = label) {
    return counter(label, owner[key], this.#setter(owner, key), step, shownLabel);
  }

  /** @param {Api.City} city */
  #city(city) {
    const products = city.slots.map(({ product }) => product);
    /** @param {Api.Product[]} chosen */
    const slotsOf = (chosen) =>
      chosen.map((product) => city.slots.find((slot) => slot.product === product) ?? { product });
    const change = this.#setter(city, "slots");
    const tiles =
      this.given.whole && products.length === CITY_SLOTS && city.slots.map((slot) => this.#tile(city, slot));
    const kind = { palette: PRODUCTS, room: CITY_SLOTS, once: true };
    const laid = pieceRow(`City ${city.name}`, products, (chosen) => change(slotsOf(chosen)), kind);
    return h("div.city", laid, tiles && h("div.tiles", tiles));
  }

  /** @param {Api.City} city @param {Api.CitySlot} slot */
  #tile(city, slot) {
    /** @type {number[]} */
    const values = [...new Set(this.numbers.influence.tiles)];
    const tiles = this.given.position.players.flatMap((_, seat) => values.map((value) => ({ seat, value })));
    /** @type {[Api.Tile | undefined, string][]} */
    const options = tiles.map((tile) => [tile, `${tile.value} of seat ${tile.seat}`]);
    const chosen = tiles.find(({ seat, value }) => seat === slot.tile?.seat && value === slot.tile.value);
    return menu([[undefined, "no tile"], ...options], chosen, this.#setter(slot, "tile"), {
      "aria-label": `Tile on ${word(slot.product)} in ${city.name}`,
    });
  }

  #rewards() {
    const { position, whole } = this.given;
    const piles = position.rewards.map((pile) =>
      h(
        "div.pile",
        h("b", `x${pile.multiplier}`),
        amountsOf(pile, "multiplier").map((kind) => this.#counter(`x${pile.multiplier} ${kind}`, pile, kind, 1, kind)),
      ),
    );
    return card(
      "Reward tiles on offer",
      piles,
      whole && h("div.counters", this.#counter("Extra x2 tiles", position, "extra_tiles")),
    );
  }

  #progress() {
    const { position, names } = this.given;
    /** @type {[number, string][]} */
    const seats = names.map((name, seat) => [seat, `${seat}: ${name}`]);
    return card(
      "How far the game is",
      menuField("To move", seats, position.seat_to_move, this.#setter(position, "seat_to_move")),
      h(
        "div.counters",
        this.#counter("Marker", position, "marker"),
        this.#counter("Turns left in the last laps", position, "final_turns_left"),
      ),
    );
  }

  #workers() {
    const { slots, rows } = this.given.position;
    /** @param {string} name @param {number} room @returns {(group: Api.Workers, index: number) => Content} */
    const entry = (name, room) => (group, index) =>
      pieceRow(`${name} ${index + 1}`, group.workers, this.#setter(group, "workers"), { palette: COLOURS, room });
    const rowSize = this.numbers.players[this.given.names.length].row_size;
    return card("Workers", slots.map(entry("Slot", this.numbers.workers.per_slot)), rows.map(entry("Row", rowSize)));
  }

  /** @param {Api.Player} player @param {number} seat */
  #player(player, seat) {
    const name = this.given.names[seat];
    const tracks = /** @type {"coal"[]} */ (Object.keys(this.numbers.tracks)).map((track) => {
      /** @type {[number, string][]} */
      const steps = this.numbers.tracks[track].values.map((/** @type {number} */ value, /** @type {number} */ step) => [
        step,
        `${value} (step ${step})`,
      ]);
      return menuField(
        `${capital(track)} track`,
        steps,
        player[`${track}_step`],
        this.#setter(player, `${track}_step`),
      );
    });
    const amounts = amountsOf(player, "_step").map((key) => {
      const label = key === "vp" ? "VP" : placeName(key, this.given.position);
      return this.#counter(label, player, key, key === "yen" ? 1000 : 1);
    });
    const done = player.contracts_fulfilled;
    const contracts = this.given.set.contracts.map(({ number, goods, text }) => {
      const others = done.filter((each) => each !== number);
      const toggled = done.includes(number) ? others : [...others, number];
      return button(number, () => this.#setter(player, "contracts_fulfilled")(toggled), {
        "aria-pressed": done.includes(number),
        title: `${goods.join("+")} goods: ${text}`,
      });
    });
    return h(
      "section.card",
      { "aria-label": `Board of seat ${seat}` },
      h("h2.mover", badge(seat), h("bdi", name)),
      h("div.counters", amounts, tracks),
      pieceRow("Workers", player.workers, this.#setter(player, "workers"), {
        palette: COLOURS,
        room: this.numbers.workers.max_held,
      }),
      h("h3", "Factories"),
      this.#factories(player),
      h("h3", "Contracts fulfilled"),
      h("div.segments", { role: "group", "aria-label": "Contracts fulfilled" }, contracts),
      h("h3", "Ships and trains"),
      h(
        "div.counters",
        range(player.ships.length).map((index) => [
          this.#counter(`Ships in region ${index + 1}`, player.ships, index),
          this.#counter(`Trains in region ${index + 1}`, player.trains, index),
        ]),
      ),
      h("h3", "Tiles on achievements"),
      this.#achievements(player),
    );
  }

  /** @param {Api.Player} player */
  #factories(player) {
    const built = this.given.position.players.flatMap(({ factories }) => factories.map(({ id }) => id));
    const free = this.given.set.factories.filter(({ id }) => !built.includes(id));
    return collection(player.factories, this.#setter(player, "factories"), {
      what: "a factory",
      offers: free.map(({ id, text }) => [{ id, goods: 0, machine: 0 }, `${id}: ${text}`]),
      nameOf: ({ id }) => id,
      counters: (factory) => [
        this.#counter(`Goods on ${factory.id}`, factory, "goods", 1, "goods"),
        this.#counter(`Machine of ${factory.id}`, factory, "machine", 1, "machine"),
      ],
    });
  }

  /** @param {Api.Player} player */
  #achievements(player) {
    const bare = ACHIEVEMENTS.filter((name) => !player.achievements.some(({ achievement }) => achievement === name));
    return collection(player.achievements, this.#setter(player, "achievements"), {
      what: "a tile",
      offers: bare.map((achievement) => [{ achievement, multiplier: 2 }, word(achievement)]),
      nameOf: ({ achievement }) => word(achievement),
      counters: (tile) => this.#counter(`Multiplier on ${word(tile.achievement)}`, tile, "multiplier", 1, "multiplier"),
    });
  }
}
/** The fields of a message that are plain numbers. @param {object} message @param {string} except the end of a name */
const amountsOf = (message, except) =>
  Object.entries(message).flatMap(([key, value]) => (typeof value === "number" && !key.endsWith(except) ? [key] : []));

/** A path like `players[1].yen` in the form's words. @param {string} path @param {Api.Position} position */
const placeName = (path, { cities, rewards }) =>
  capital(
    path
      .replace(/^players\[(\d+)\]/, "seat $1")
      .replace(/^cities\[(\d+)\]/, (_, index) => `city ${cities[index].name}`)
      .replace(/^rewards\[(\d+)\]/, (_, index) => `x${rewards[index].multiplier} rewards`)
      .replace(/s?\[(\d+)\]/g, (_, index) => ` ${Number(index) + 1}`)
      .replaceAll(".", ", ")
      .replaceAll("_", " "),
  ).replace(/^X/, "x");
