// Controls for copying pieces from a real table, made for thumbs.

import { button, menu, quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { word } from "../common/words.js";

/** @import { Content } from "../common/dom.js" */

/** A worker's letter, as on the board. @param {string} colour */
export const letterOf = (colour) => (colour === "COLOUR_BLACK" ? "K" : word(colour)[0].toUpperCase());

/** @param {string} name a colour or a product */
export const piece = (name) =>
  name.startsWith("COLOUR")
    ? h("span.worker", { class: word(name), role: "img", "aria-label": word(name) }, letterOf(name))
    : word(name);

/**
 * A row of pieces. Tapping one of the palette adds it, and tapping one of the row takes it away.
 * @template {string} Name
 * @param {string} label @param {Name[]} pieces @param {(pieces: Name[]) => unknown} changed
 * @param {{palette: Name[], room: number, once?: boolean}} kind
 */
export function pieceRow(label, pieces, changed, { palette, room, once = false }) {
  const laid = pieces.map((name, index) =>
    button(piece(name), () => changed(pieces.toSpliced(index, 1)), { "aria-label": `Take away ${word(name)}` }),
  );
  const isUsed = (/** @type {Name} */ name) => once && pieces.includes(name);
  const offered = palette.map((name) =>
    button(piece(name), () => isUsed(name) || changed([...pieces, name]), {
      "aria-label": `Add ${word(name)}`,
      "aria-disabled": isUsed(name),
    }),
  );
  return h(
    "div.piece-row",
    { role: "group", "aria-label": label },
    h("b", label),
    h("div.pieces", laid),
    pieces.length < room && h("div.palette", offered),
  );
}

/**
 * Pieces that each have counters of their own, and a menu to add one more.
 * @template Item
 * @param {Item[]} items @param {(items: Item[]) => unknown} changed
 * @param {{what: string, offers: [Item, string][], nameOf: (item: Item) => string, counters: (item: Item) => Content}} kind
 */
export function collection(items, changed, { what, offers, nameOf, counters }) {
  const piles = items.map((item, index) => {
    const remove = quietButton("Remove", () => changed(items.toSpliced(index, 1)));
    return h("div.pile", { key: nameOf(item) }, h("b", nameOf(item)), counters(item), remove);
  });
  const add = (/** @type {Item | undefined} */ item) => item && changed([...items, item]);
  const props = { key: offers.length, "aria-label": `Add ${what}` };
  return [piles, menu([[undefined, `Add ${what}\u2026`], ...offers], undefined, add, props)];
}

/** @param {string} label @param {number} value @param {(value: number) => unknown} changed */
export function counter(label, value, changed, step = 1, shownLabel = label) {
  const typed = (/** @type {{target: HTMLInputElement}} */ { target }) => target.value && changed(target.valueAsNumber);
  return h(
    "div.counter",
    h("span", shownLabel),
    button("\u2212", () => changed(value - step), {
      "aria-label": `${label}: less`,
      disabled: value < step,
      tabindex: -1,
    }),
    h("input", { type: "number", value, step, "aria-label": label, oninput: typed }),
    button("+", () => changed(value + step), { "aria-label": `${label}: more`, tabindex: -1 }),
  );
}
