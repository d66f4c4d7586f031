// The cells for numbers and for products.

import { h } from "../common/dom.js";
import { capital, PRODUCTS, range, word } from "../common/words.js";
import { icon } from "./icons.js";
import { key as padKey } from "./pad.js";

/**
 * @import { Form } from "./form.js"
 *
 * @typedef {object} Amount
 * @property {string} label
 * @property {boolean} [yen]
 * @property {number} [least]
 * @property {number} [most]
 * @property {unknown} [after] the number before it in a row that rises
 * @property {boolean} [optional] whether 0 is written as nothing
 * @property {boolean} [last] whether it is all that its piece needs, and the cursor passes it by
 * @property {() => unknown} [adding] is called before the first number is put into an empty cell
 * @property {{label: string, cut: () => unknown}} [end] ends its list just before it
 */

/** With its two arrows, a page of numbers fills the twelve keys. */
const PAGE = 10;
const THOUSAND = 1000;
const MOVING_ON = ["Enter", " "];
const PRODUCT_LETTERS = "spblcu";
export const PRODUCT_NAMES = PRODUCTS.map(word);

/** What is no whole number goes to the service as it was typed, which says what is wrong with it. @param {string} typed */
export function readNumber(typed) {
  const found = /^\u00a5?(\d{1,3}(?:[,. ]\d{3})+|\d{1,9})(k?)$/i.exec(typed.normalize("NFKC").trim());
  return found ? Number(found[1].replace(/\D/g, "")) * (found[2] ? THOUSAND : 1) : typed;
}

/** @param {Form} form @param {string} key @param {Amount} amount */
export function numberCell(form, key, amount) {
  const { draft } = form;
  const { label, yen, optional, last, end } = amount;
  const value = draft.get(key);
  /** @param {unknown} number */
  const put = (number) => {
    if (draft.get(key) === undefined && amount.adding) draft.edit(key, amount.adding);
    draft.set(key, optional && !number ? undefined : number);
  };
  const moveOn = () => form.moveOn(key, last);
  const endHere = () => {
    if (end && value !== undefined) draft.edit(`${key} ends`, end.cut);
    return moveOn();
  };
  /** @param {number} number */
  const take = (number) => {
    if (number !== value) put(number);
    return moveOn();
  };
  const isLastOfRow = () => draft.get(key.replace(/\d+(?=\]$)/, (index) => `${Number(index) + 1}`)) === undefined;
  const keys = () => numberKeys(form, amount, value, take);
  return h("input.box-cell", {
    type: "text",
    autocomplete: "off",
    value: value ?? "",
    placeholder: optional ? "0" : "+",
    class: yen && "yen",
    ...form.enter(
      key,
      { label, keys, keyboard: "numeric", ending: end && { label: end.label, press: endHere } },
      !last,
    ),
    onclick: ({ target }) => form.typing || target.select(),
    oninput: ({ target }) => put(readNumber(target.value)),
    onkeydown: (event) => {
      const ends = end && event.key === ";";
      if (!ends && !MOVING_ON.includes(event.key)) return undefined;
      event.preventDefault();
      return ends || (end && draft.get(key) === "" && isLastOfRow()) ? endHere() : moveOn();
    },
  });
}

/** The likeliest numbers for a cell, and arrows to the lower and the higher ones.
 * @param {Form} form @param {Amount} amount @param {unknown} value @param {(number: number) => unknown} take */
function numberKeys(form, { yen, least = 0, most = Number.POSITIVE_INFINITY, after, optional }, value, take) {
  const unit = yen ? THOUSAND : 1;
  const units = (/** @type {unknown} */ number) => (typeof number === "number" ? Math.floor(number / unit) : 0);
  const lowest = Math.ceil(least / unit);
  const rising = units(after) > lowest + PAGE - 2 && units(after);
  const around = after === undefined && units(value) > lowest + PAGE && units(value) - PAGE / 2;
  const first = Math.max(lowest, form.firstKey ?? (rising || around || lowest));
  const numbers = range(first > lowest ? PAGE : PAGE + 1, first).filter((number) => number * unit <= most);
  const next = first + numbers.length;
  /** @param {string} sign @param {string} label @param {number} firstKey */
  const arrow = (sign, label, firstKey) =>
    padKey(sign, () => Object.assign(form, { firstKey }), { "aria-label": label });
  return h(
    "div.box-keys",
    first > lowest && arrow("\u2039", "Lower numbers", first - PAGE <= lowest + 1 ? lowest : first - PAGE),
    numbers.map((number) =>
      padKey(yen && number ? `${number}k` : `${number}`, () => take(number * unit), {
        "data-current": number * unit === (value ?? (optional && 0)),
        "data-value": `${number * unit}`,
      }),
    ),
    next * unit <= most && arrow("\u203a", "Higher numbers", next),
  );
}

/** A list of any length: its cells, and an empty one that adds to it.
 * @param {Form} form @param {string} key @param {(index: number) => Amount} amountAt
 * @param {string} ending the words for ending it @param {number} longest */
export function listCells(form, key, amountAt, ending, longest) {
  /** @type {unknown[]} */
  const values = form.draft.get(key);
  return range(Math.min(values.length + 1, longest)).map((index) => {
    const end = index ? { label: ending, cut: () => form.draft.get(key).splice(index) } : undefined;
    return numberCell(form, `${key}[${index}]`, { end, ...amountAt(index) });
  });
}

/** One of a city tile's products. A tile has each once, so one that it has already changes places.
 * @param {Form} form @param {string} tile @param {number} place @param {string} label */
export function productCell(form, tile, place, label) {
  const key = `${tile}[${place}]`;
  const shown = form.draft.get(key);
  /** @param {string} product */
  const take = (product) => {
    /** @type {string[]} */
    const products = form.draft.get(tile);
    const swapped = products.map((each, index) => (index === place ? product : each === product ? shown : each));
    if (product !== shown) form.draft.edit(key, () => products.splice(0, products.length, ...swapped));
    return form.moveOn(key);
  };
  const keys = () =>
    h(
      "div.box-keys.box-products",
      PRODUCT_NAMES.map((product, index) =>
        padKey([icon(product), capital(product), h("kbd", PRODUCT_LETTERS[index])], () => take(product), {
          "data-current": product === shown,
          "data-value": product,
        }),
      ),
    );
  return h(
    "button.box-product",
    {
      type: "button",
      ...form.enter(key, { label, keys }),
      "aria-label": `${label}: ${shown}`,
      onclick: () => form.goTo(key), // Safari gives a button no focus
      onkeydown: (event) => {
        const typed = event.key === "Enter" ? shown : PRODUCT_NAMES[PRODUCT_LETTERS.indexOf(event.key.toLowerCase())];
        if (!typed || event.ctrlKey || event.metaKey || event.altKey) return undefined;
        event.preventDefault();
        return take(typed);
      },
    },
    icon(shown),
    h("span", shown),
  );
}
