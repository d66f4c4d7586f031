// The board's columns in the page, with what can be chosen lit and the players' names written in.

import { h } from "../common/dom.js";

/** @import { Child, Content, Described } from "../common/dom.js" */
/** @import { Picture } from "./pictures.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @typedef {object} Light
 * @property {string} place
 * @property {number} seat whose board it is on, if it is on anybody's
 * @property {"lit" | "barred" | "marked" | "pointed" | "faulty"} kind
 * @property {{long: string, short: string}} [price]
 */

const LONGEST_NAME = 16;

/** A panel that has the same lights stays the same object, so the page passes over it.
 * @type {WeakMap<Picture, {key: string, svg: Child}>} */
const shown = new WeakMap();

/** @param {string} panel its name */
export const columnOf = (panel) => (/^(seat|factories)/.test(panel) ? panel : /^region/.test(panel) ? "map" : "supply");

/** @param {Picture} picture @param {{place: string, seat: number}} spot */
export const holds = ({ name, places }, { place, seat }) =>
  places.has(place) && (name === `seat-${seat}` || !name.startsWith("seat"));

/**
 * @param {Picture[]} pictures @param {Stage} stage @param {string[]} names @param {Light[]} lights
 * @param {Record<string, Content>} [above] what lies on a column, or is one of its own, by the column's name
 */
export function columns(pictures, stage, names, lights, above = {}) {
  const all = new Set([...pictures.map(({ name }) => columnOf(name)), ...Object.keys(above)]);
  return [...all].map((column) =>
    h(
      "div.column",
      { key: column, "data-column": column, class: stage.classesOf(column) },
      pictures.filter(({ name }) => columnOf(name) === column).map((picture) => litPicture(picture, names, lights)),
      above[column],
    ),
  );
}

/** @param {Picture} picture @param {string[]} names @param {Light[]} lights */
function litPicture(picture, names, lights) {
  const own = lights.filter((light) => holds(picture, light));
  const key = JSON.stringify([own, picture.name.startsWith("seat") && names]);
  const last = shown.get(picture);
  if (last?.key === key) return last.svg;
  const svg = lit(picture.svg, names, own);
  shown.set(picture, { key, svg });
  return svg;
}

/** @param {Child} part @param {string[]} names @param {Light[]} lights @param {Light["price"]} [price] @returns {Child} */
function lit(part, names, lights, price) {
  if (typeof part === "string") return part;
  const props = /** @type {Record<string, string>} */ (part.props);
  const { "data-target": place, "data-seat": named, "data-price": length } = props;
  if (named) return { ...part, children: [shortened(names[Number(named)])] };
  if (length && price?.long) return priced(part, length === "short" ? price.short : price.long);
  const here = place ? lights.filter((light) => light.place === place) : [];
  const inside = place ? here.find((light) => light.price)?.price : price;
  const children = part.children.map((child) => lit(child, names, lights, inside));
  if (here.length)
    return { ...part, props: { ...part.props, class: here.map(({ kind }) => kind).join(" ") }, children };
  return children.every((child, index) => child === part.children[index]) ? part : { ...part, children };
}

/** @param {Described} text @param {string} price @returns {Described} */
const priced = (text, price) => ({ ...text, props: { ...text.props, class: "price" }, children: [price] });

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_NAME ? `${letters.slice(0, LONGEST_NAME - 1).join("")}\u2026` : name;
}

/** What a click or a pointer is on. @param {Event} event */
export function spotOf({ target }) {
  const within = /** @type {Element} */ (target);
  const element = within.closest("[data-target], g:has(> title)");
  if (!element) return undefined;
  const owner = within.closest("[data-panel^=seat]")?.getAttribute("data-panel");
  return {
    element,
    place: element.getAttribute("data-target") ?? "",
    seat: owner ? Number(owner.slice("seat-".length)) : undefined,
    title: element.querySelector(":scope > title")?.textContent ?? "",
  };
}
