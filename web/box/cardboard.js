// The pieces of the box, drawn as they lie on the table, with a cell wherever a number is printed.

import { menu, quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, range } from "../common/words.js";
import { listCells, numberCell, PRODUCT_NAMES, productCell } from "./cells.js";
import { effectLines, factoryOptions, gainOptions, isUntouched, searchCell } from "./effects.js";
import { icon } from "./icons.js";

/**
 * @import { Content } from "../common/dom.js"
 * @import { Amount } from "./cells.js"
 * @import { Form } from "./form.js"
 *
 * @typedef {object} Piece
 * @property {string} id
 * @property {string} title
 * @property {string} picture
 * @property {string} kind its look
 * @property {string[]} keys those whose faults it shows
 * @property {(form: Form) => Content} face
 */

const LONGEST_TRACK = 40;
const FEWEST_CITY_TILES = 8;
/** The gains that most contracts have, with their pictures. */
const USUAL_PAY = [
  ["yen", "yen", "yen"],
  ["vp", "vp", "VP"],
  ["income_steps", "income", "income steps"],
];

/** @param {"income" | "coal" | "knowledge"} name @returns {Piece} */
export function track(name) {
  const id = `tracks.${name}`;
  const title = `${capital(name)} track`;
  const yen = name === "income";
  /** @param {Form} form @param {number} step */
  const stepOf = (form, step) => {
    const { values, stars } = form.draft.get(id);
    const where = `${title}, ${step ? `step ${step}` : "start"}`;
    const cut = () => [values, stars].map((list) => list?.splice(step));
    const value = numberCell(form, `${id}.values[${step}]`, {
      label: where,
      yen,
      after: values[step - 1],
      adding: () => stars?.push(stars.at(-1)),
      end: step ? { label: "No more steps", cut } : undefined,
    });
    const starred = stars?.[step] !== undefined;
    return h(
      "div.box-step",
      { class: step === values.length && "unprinted" },
      h("small", step || "Start"),
      icon(yen ? "yen" : name),
      value,
      starred &&
        h(
          "span.box-stars",
          { class: !stars[step] && "starless" },
          icon("star"),
          numberCell(form, `${id}.stars[${step}]`, { label: `${where}: stars`, after: stars[step - 1] }),
        ),
    );
  };
  const face = (/** @type {Form} */ form) =>
    h(
      "div.box-track",
      range(Math.min(form.draft.get(id).values.length + 1, LONGEST_TRACK)).map((step) => stepOf(form, step)),
    );
  return { id, title, picture: yen ? "income" : name, kind: `board ${name}`, keys: [id], face };
}

/** A row of numbers of a fixed length.
 * @param {string} key @param {string} title @param {string} picture
 * @param {(index: number) => string} heading @param {Partial<Amount>} [amount] @returns {Piece} */
export function strip(key, title, picture, heading, amount) {
  const face = (/** @type {Form} */ form) =>
    h(
      "div.box-track.box-strip",
      range(form.draft.get(key).length).map((index) =>
        h(
          "div.box-step",
          h("small", heading(index)),
          icon(picture),
          numberCell(form, `${key}[${index}]`, { label: `${title}, ${heading(index)}`, ...amount }),
        ),
      ),
    );
  return { id: key, title, picture, kind: `board ${picture}`, keys: [key], face };
}

/** @param {number} number @returns {Piece} */
export function contract(number) {
  const id = `contracts.${number}`;
  const title = `Contract ${number}`;
  const face = (/** @type {Form} */ form) => {
    const most = Number(form.draft.get("goods.storage")) || undefined;
    const goodsAt = (/** @type {number} */ index) => ({
      label: `${title}: goods of kind ${index + 1}`,
      least: 1,
      most,
    });
    const goods = listCells(form, `${id}.goods`, goodsAt, "No more goods", PRODUCT_NAMES.length);
    const others = gainOptions(form.guide).filter(({ key }) => !USUAL_PAY.some(([usual]) => usual === key));
    return [
      h(
        "div.box-goods",
        goods.map((cell) => h("span", icon("produce"), cell)),
      ),
      h(
        "div.box-pay",
        USUAL_PAY.map(([gain, picture, words]) =>
          h(
            "span",
            icon(picture),
            numberCell(form, `${id}.${gain}`, { label: `${title}: ${words}`, yen: gain === "yen", optional: true }),
            h("small", words.split(" ")[0]),
          ),
        ),
      ),
      effectLines(form, id, title, others),
      searchCell(form, id, title, others, true),
    ];
  };
  return { id, title, picture: "contracts", kind: "tile contract", keys: [id], face };
}

/** @param {string} id @param {string} title @param {typeof gainOptions} optionsOf */
const bonusFace = (id, title, optionsOf) => (/** @type {Form} */ form) => {
  const options = optionsOf(form.guide);
  const lines = effectLines(form, id, title, options);
  return [
    h("div.box-bonus", { class: isUntouched(form, id) && "untouched" }, lines.length ? lines : h("p", "No bonus")),
    searchCell(form, id, title, options),
  ];
};

/** @param {string} product @param {number} number @returns {Piece} */
export function factory(product, number) {
  const id = `factories.${product}-${number}`;
  const title = `${capital(product)} ${number}`;
  const face = bonusFace(id, title, factoryOptions);
  return { id, title, picture: product, kind: `tile factory ${product}`, keys: [id], face };
}

/** @param {number} index @returns {Piece} */
export function region(index) {
  const id = `regions.bonus[${index}]`;
  const title = `Region ${index + 1}`;
  const face = bonusFace(id, title, gainOptions);
  return { id, title, picture: "regions", kind: `tile region region-${index}`, keys: [id], face };
}

/** @param {number} index @param {number} count of the tiles @returns {Piece} */
export function cityTile(index, count) {
  const id = `cities.tiles[${index}]`;
  const title = `City ${index + 1}`;
  const face = (/** @type {Form} */ form) => {
    const { draft } = form;
    const tiles = () => draft.get("cities.tiles");
    return [
      h(
        "div.box-city",
        range(4).map((place) => productCell(form, id, place, `${title}, product ${place + 1}`)),
      ),
      index === count - 1 &&
        h(
          "div.spread",
          quietButton("One more", () => draft.edit(`${id} copied`, () => tiles().push([...tiles()[index]]))),
          count > FEWEST_CITY_TILES && quietButton("Remove", () => draft.edit(`${id} removed`, () => tiles().pop())),
        ),
    ];
  };
  return { id, title, picture: "market", kind: "tile city", keys: [id], face };
}

/**
 * @typedef {object} Line one line of a chart
 * @property {string} key of a number, or of a list
 * @property {string} label
 * @property {string} [picture]
 * @property {boolean} [yen]
 * @property {number} [longest] of a list that may have any length
 * @property {[unknown, string][]} [choices] of what is no number
 */

/** Numbers that are printed in a table, or in the rulebook.
 * @param {string} id @param {string} title @param {string} picture @param {Line[]} lines @returns {Piece} */
export function chart(id, title, picture, lines) {
  /** @param {Form} form @param {Line} line */
  function cellsOf(form, { key, label: words, yen, longest, choices }) {
    const label = `${title}: ${words}`;
    const value = form.draft.get(key);
    const amountAt = (/** @type {number} */ index) => ({ label: `${label}, ${index + 1}`, yen });
    const named = { id: `cell ${key}`, "aria-label": label };
    if (choices) return menu(choices, value, (chosen) => form.draft.set(key, chosen), named);
    if (longest) return listCells(form, key, amountAt, "No more", longest);
    if (Array.isArray(value)) return value.map((_, index) => numberCell(form, `${key}[${index}]`, amountAt(index)));
    return numberCell(form, key, { label, yen });
  }
  const face = (/** @type {Form} */ form) =>
    lines.map((line) =>
      h("div.box-line", h("span", line.picture && icon(line.picture), line.label), h("span", cellsOf(form, line))),
    );
  return { id, title, picture, kind: "chart", keys: [id, ...lines.map(({ key }) => key)], face };
}

/** @returns {Piece} */
export function productLevels() {
  const LEVELS = ["1", "2", "3"];
  /** @param {Form} form @param {string} product */
  function line({ draft }, product) {
    const productsOf = (/** @type {string} */ level) => /** @type {string[]} */ (draft.get(`levels.${level}.products`));
    /** @param {string | undefined} chosen */
    const move = (chosen) =>
      draft.edit(`level of ${product}`, () => {
        for (const level of LEVELS) {
          const others = productsOf(level).filter((each) => each !== product);
          draft.numbers.levels[level].products = level === chosen ? [...others, product] : others;
        }
      });
    /** @type {[string | undefined, string][]} */
    const choices = LEVELS.map((level) => [level, `Level ${level}`]);
    const level = LEVELS.find((each) => productsOf(each).includes(product));
    return h(
      "div.box-line",
      h("span", icon(product), capital(product)),
      menu(choices, level, move, { "aria-label": `The level of ${product}` }),
    );
  }
  const face = (/** @type {Form} */ form) => PRODUCT_NAMES.map((product) => line(form, product));
  const keys = LEVELS.map((level) => `levels.${level}.products`);
  return { id: "levels", title: "Products", picture: "factories", kind: "chart", keys, face };
}
