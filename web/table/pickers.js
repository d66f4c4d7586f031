// What the editor offers for the piece that was tapped. Each choice is one tap, made for thumbs.

import { badge, button, note, quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { ACHIEVEMENTS, COLOURS, capital, PRODUCTS, range, word } from "../common/words.js";
import { piece, productIcon } from "./pieces.js";

/** @import { Content } from "../common/dom.js" */
/** @import { Cursor, Editor } from "./editor.js" */
/** @typedef {(editor: Editor, cursor: Cursor) => {title: Content, body: Content}} Picker */

export const CITY_SLOTS = 4;
const MACHINES = [0, 1, 2];
const MULTIPLIERS = [2, 3, 4, 5];
const FINAL_LAPS = 3;
/** How many values are offered, and how far apart. Any other can be typed. @type {Record<string, [number, number]>} */
const OFFERED = { yen: [36, 1000], vp: [54, 1] };

/** @param {number} columns @param {Content[]} cells */
const grid = (columns, ...cells) => h("div.grid", { style: `--columns: ${columns}` }, cells);

/** @param {Content} face @param {string} label @param {boolean} isChosen @param {() => unknown} choose */
const cell = (face, label, isChosen, choose) => button(face, choose, { "aria-label": label, "aria-pressed": isChosen });

/** @param {Editor} editor @param {number} seat @param {string} words */
const owned = ({ names }, seat, words) => [badge(seat), h("bdi", names[seat]), `: ${words}`];

/** @param {string} label @param {number} value @param {(value: number) => unknown} changed */
const typed = (label, value, changed) =>
  h(
    "label.typed",
    label,
    h("input", {
      type: "number",
      value,
      oninput: ({ target }) => Number.isInteger(target.valueAsNumber) && changed(target.valueAsNumber),
    }),
  );

/** @type {Picker} */
function city(editor, { index }) {
  const { cities } = editor.position;
  const { name, slots } = cities[index];
  const laid = slots.map(({ product }) => word(product));
  const begun = laid.length < CITY_SLOTS ? laid : [];
  /** @param {string[]} products */
  const lay = (products) =>
    editor.change(() => {
      cities[index].slots = products
        .map((each) => PRODUCTS.find((product) => word(product) === each) ?? PRODUCTS[0])
        .map((product) => slots.find((slot) => slot.product === product) ?? { product });
    }, products.length === CITY_SLOTS);
  /** @type {string[][]} */
  const tiles = editor.numbers.cities.tiles;
  const turned = tiles.flatMap((tile) => tile.map((_, by) => [...tile.slice(by), ...tile.slice(0, by)]));
  const order = (/** @type {string[]} */ tile) => tile.map((each) => PRODUCTS.map(word).indexOf(each)).join("");
  const fitting = turned
    .filter((tile) => begun.every((product, place) => tile[place] === product))
    .sort((one, other) => order(one).localeCompare(order(other)));
  const palette = PRODUCTS.map(word).map((product) =>
    button([productIcon(product), product], () => lay([...begun, product]), {
      "aria-label": `Add ${product}`,
      disabled: begun.includes(product),
    }),
  );
  return {
    title: [`City ${name}`, begun.length > 0 && quietButton("Take back", () => lay(begun.slice(0, -1)))],
    body: [
      note("Tap its products from the lowest foreign number up, or the whole tile."),
      grid(PRODUCTS.length, palette),
      h(
        "div.city-tiles",
        fitting.map((tile) => cell(tile.map(productIcon), tile.join(", "), `${tile}` === `${laid}`, () => lay(tile))),
      ),
    ],
  };
}

/** @param {Editor} editor @param {Content} title @param {{workers: Api.Colour[]}} group @param {number} room */
function workers(editor, title, group, room) {
  /** @param {Api.Colour[]} colours */
  const set = (colours) => editor.change(() => Object.assign(group, { workers: colours }));
  const laid = group.workers.map((colour, index) =>
    button(piece(colour), () => set(group.workers.toSpliced(index, 1)), { "aria-label": `Take away ${word(colour)}` }),
  );
  const palette = COLOURS.map((colour) =>
    button(piece(colour), () => set([...group.workers, colour]), {
      "aria-label": `Add ${word(colour)}`,
      disabled: group.workers.length >= room,
    }),
  );
  return {
    title,
    body: [
      grid(COLOURS.length, palette),
      h("div.laid", laid.length ? [laid, note("Tap one to take it away.")] : note("No workers.")),
    ],
  };
}

/** @type {Picker} */
function waiting(editor) {
  const { slots, rows } = editor.position;
  /** @param {string} kind @param {number} room @returns {(group: Api.Workers, index: number) => Content} */
  const line = (kind, room) => (group, index) => [
    h("small", `${kind} ${index + 1}`),
    COLOURS.map((colour) =>
      button(piece(colour), () => editor.change(() => group.workers.push(colour)), {
        "aria-label": `Add ${word(colour)} to ${kind} ${index + 1}`,
        disabled: group.workers.length >= room,
      }),
    ),
  ];
  const lines = [slots.map(line("slot", editor.slotSize)), rows.map(line("row", editor.rowSize))];
  return {
    title: "The waiting workers",
    body: [grid(1 + COLOURS.length, lines), note("To take one away, tap it on the board.")],
  };
}

/** @type {Picker} */
function progress(editor) {
  const { position, names } = editor;
  const movers = names.map((name, seat) =>
    cell([badge(seat), h("bdi", name)], `${name} is to move`, seat === position.seat_to_move, () =>
      editor.change(() => Object.assign(position, { seat_to_move: seat }), true),
    ),
  );
  const lefts = range(FINAL_LAPS * names.length + 1).map((left) =>
    cell(left, `${left} turns left`, left === position.final_turns_left, () =>
      editor.change(() => Object.assign(position, { final_turns_left: left })),
    ),
  );
  return {
    title: "The marker and the rewards",
    body: [
      note("On the board, tap the marker's space, and a pile of rewards once for each tile."),
      note("In the last laps, the turns left to all players together:"),
      grid(7, lefts),
      note("Then, who is to move:"),
      grid(2, movers),
    ],
  };
}

/** @type {Picker} */
function map(editor) {
  const { players } = editor.position;
  const kinds = /** @type {const} */ (["ships", "trains"]);
  const heads = players.map((_, seat) => kinds.map((kind) => h("small", badge(seat), kind.slice(0, -1))));
  const rows = players[0].ships.map((_, region) => {
    const clear = () => {
      for (const player of players) for (const kind of kinds) player[kind][region] = 0;
    };
    return [
      h("b", region + 1),
      players.map((player, seat) =>
        kinds.map((kind) => {
          const label = `Add a ${kind.slice(0, -1)} of ${editor.names[seat]} in region ${region + 1}`;
          const count = player[kind][region];
          return cell(count || "+", label, count > 0, () =>
            editor.change(() => player[kind].splice(region, 1, count + 1)),
          );
        }),
      ),
      quietButton("clear", () => editor.change(clear), { "aria-label": `Clear region ${region + 1}` }),
    ];
  });
  return {
    title: "The map",
    body: [
      note("Tap a city's slot for its tile. Add ships and trains here."),
      grid(2 + 2 * players.length, h("small", "region"), heads, h("span"), rows),
    ],
  };
}

/** @type {Picker} */
function tile(editor, { index, key }) {
  const { name, slots } = editor.position.cities[index];
  const slot = slots.find(({ product }) => word(product) === key) ?? slots[0];
  /** @type {number[]} */
  const values = [...new Set(editor.numbers.influence.tiles)];
  const put = (/** @type {Api.Tile | undefined} */ chosen) =>
    editor.change(() => Object.assign(slot, { tile: chosen }), true);
  const rows = editor.names.map((owner, seat) => [
    h("small", h("bdi", owner)),
    grid(
      values.length,
      values.map((value) =>
        cell(badge(seat, value), `A ${value} of ${owner}`, slot.tile?.seat === seat && slot.tile.value === value, () =>
          put({ seat, value }),
        ),
      ),
    ),
  ]);
  return { title: [`${capital(key)} in ${name}`, quietButton("No tile", () => put(undefined))], body: rows };
}

/** @type {Picker} */
function amount(editor, { index, key }) {
  const player = /** @type {Record<string, number>} */ (/** @type {unknown} */ (editor.position.players[index]));
  const [count, step] = OFFERED[key] ?? [18, 1];
  const set = (/** @type {number} */ value, isDone = false) =>
    editor.change(() => Object.assign(player, { [key]: value }), isDone);
  const values = range(count).map((each) =>
    cell(step > 1 && each ? `${each}k` : each, `${each * step}`, each * step === player[key], () =>
      set(each * step, true),
    ),
  );
  const words = key === "vp" ? "VP" : key.replace("_", " ");
  return { title: owned(editor, index, words), body: [grid(9, values), typed("Or type it", player[key], set)] };
}

/** @type {Picker} */
function factories(editor, { index }) {
  const { players } = editor.position;
  const tiles = editor.set.factories.map(({ id, text }) => {
    const owner = players.findIndex((player) => player.factories.some((factory) => factory.id === id));
    const [product, number] = id.split("-");
    return button([productIcon(product), number], () => editor.build(index, id), {
      "aria-label": id,
      "aria-pressed": owner === index,
      title: `${id}: ${text}`,
      disabled: owner >= 0 && owner !== index,
    });
  });
  return {
    title: owned(editor, index, "factories"),
    body: grid(8, tiles),
  };
}

/** @type {Picker} */
function factory(editor, { index, key }) {
  const player = editor.position.players[index];
  const built = player.factories.find(({ id }) => id === key);
  const stocks = range(editor.numbers.goods.storage + 1);
  const rows = MACHINES.map((machine) => [
    h("small", machine ? `+${machine}` : "no machine"),
    stocks.map((goods) =>
      cell(goods, `${goods} goods, machine ${machine}`, built?.goods === goods && built.machine === machine, () =>
        editor.change(() => built && Object.assign(built, { goods, machine }), true),
      ),
    ),
  ]);
  const remove = () =>
    editor.change(() => Object.assign(player, { factories: player.factories.filter((each) => each !== built) }), true);
  return {
    title: [owned(editor, index, `goods on ${key}`), quietButton("Remove", remove)],
    body: [note(editor.set.factories.find(({ id }) => id === key)?.text), grid(1 + stocks.length, rows)],
  };
}

/** @type {Picker} */
function achievements(editor, { index, key }) {
  const player = editor.position.players[index];
  /** @param {Api.Achievement} name */
  const coverOf = (name) => player.achievements.find(({ achievement }) => achievement === name)?.multiplier ?? 0;
  /** @param {Api.Achievement} achievement @param {number} multiplier */
  const cover = (achievement, multiplier) =>
    editor.change(() => {
      const others = player.achievements.filter((each) => each.achievement !== achievement);
      player.achievements = multiplier ? [...others, { achievement, multiplier }] : others;
    });
  const tapped = ACHIEVEMENTS.find((name) => word(name) === key);
  const rows = (tapped ? [tapped] : ACHIEVEMENTS).map((name) =>
    h(
      "div.covers",
      h("small", word(name)),
      MULTIPLIERS.map((multiplier) => {
        const isOn = coverOf(name) === multiplier;
        return cell(`\u00d7${multiplier}`, `x${multiplier} on ${word(name)}`, isOn, () =>
          cover(name, isOn ? 0 : multiplier),
        );
      }),
    ),
  );
  const stacked = tapped && typed("Tiles on each other, multiplied", coverOf(tapped), (value) => cover(tapped, value));
  return { title: owned(editor, index, "tiles on achievements"), body: [rows, stacked] };
}

/** @type {Picker} */
const held = (editor, { index }) =>
  workers(editor, owned(editor, index, "workers"), editor.position.players[index], editor.numbers.workers.max_held);

/** @type {Picker} */
function board(editor, cursor) {
  const parts = { Workers: held, Factories: factories, "Tiles on achievements": achievements };
  return {
    title: owned(editor, cursor.index, "the rest"),
    body: [
      note("On the board, tap each track's step and each contract that is done."),
      Object.entries(parts).map(([title, picker]) => [h("h3", title), picker(editor, cursor).body]),
    ],
  };
}

/** @type {Record<string, Picker>} */
export const PICKERS = {
  waiting,
  board,
  city,
  progress,
  map,
  tile,
  amount,
  factories,
  factory,
  achievements,
  slot: (editor, { index }) =>
    workers(editor, `Workers on slot ${index + 1}`, editor.position.slots[index], editor.slotSize),
  row: (editor, { index }) =>
    workers(editor, `Workers in row ${index + 1}`, editor.position.rows[index], editor.rowSize),
  workers: held,
  rewards: () => ({
    title: "The rewards",
    body: note("On the board, tap a pile once for each tile that is missing from it."),
  }),
  any: () => ({
    title: "Tap what differs",
    body: note("Tap any piece or number on the board, or a player for their yen."),
  }),
};
