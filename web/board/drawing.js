// The service's drawing in the page, with what can be chosen lit.

import { h } from "../common/dom.js";
import { capital } from "../common/words.js";

/** @import { Child, Described, Props } from "../common/dom.js" */

/**
 * @typedef {object} Lighting
 * @property {number} seat whose own board the places are on
 * @property {Map<string, {kind: "lit" | "barred", tag: string}>} places
 * @property {{seat: number, places: string[]}} marks the places of a turn
 * @property {string} [pointed] the place of the choice that the pointer rests on
 */

const GROUPS = { supply: /^(?!region|seat)/, map: /^region/, seats: /^seat-[01]/, "more-seats": /^seat-[23]/ };
const LONGEST_NAME = 18;
const TAG_LETTER_WIDTH = 5.9;
/** @type {Lighting} */
const UNLIT = { seat: 0, places: new Map(), marks: { seat: 0, places: [] } };

/** By a panel's name: most stay the same from one click to the next. @type {Map<string, {svg: string, picture: Described}>} */
const read = new Map();

/** @param {Api.Panel[]} panels @param {string[]} names @param {Props} [handlers] */
export function drawing(panels, names, lighting = UNLIT, handlers = {}) {
  const groups = Object.entries(GROUPS).map(([group, holds]) =>
    h(
      `div.${group}`,
      panels.filter(({ name }) => holds.test(name)).map((panel) => lit(pictureOf(panel), panel.name, names, lighting)),
    ),
  );
  return h("div.board", handlers, groups);
}

/** Scrolls to what can be chosen, if none of it is in sight. */
export function reveal() {
  const spots = [...document.querySelectorAll(".board .lit:not([data-target^=track])")];
  const inSight = (/** @type {Element} */ spot) => {
    const { x, y, width, height } = spot.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".board");
  };
  if (!spots.length) spots.push(...document.querySelectorAll(".board .lit"));
  if (!spots.some(inSight)) spots[0]?.closest("svg")?.scrollIntoView({ block: "nearest" });
}

/** @param {Api.Panel} panel */
function pictureOf({ name, svg }) {
  const known = read.get(name);
  if (known?.svg === svg) return known.picture;
  const picture = described(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  Object.assign(picture.props, { "data-panel": name, role: "group", "aria-label": capital(name.replace("-", " ")) });
  read.set(name, { svg, picture });
  return picture;
}

/** @param {Element} node @returns {Described} */
const described = (node) => ({
  tag: node.tagName,
  props: /** @type {any} */ (Object.fromEntries([...node.attributes].map(({ name, value }) => [name, value]))),
  children: [...node.childNodes].map((child) => (child instanceof Element ? described(child) : `${child.textContent}`)),
});

/** What has no light and no name stays the same object, so the page passes over it.
 * @param {Child} part @param {string} panel @param {string[]} names @param {Lighting} lighting @returns {Child} */
function lit(part, panel, names, lighting) {
  if (typeof part === "string") return part;
  const { "data-target": place, "data-seat": named } = /** @type {Record<string, string>} */ (part.props);
  if (named) return { ...part, children: [shortened(names[Number(named)])] };
  const children = part.children.map((child) => lit(child, panel, names, lighting));
  const { seat, places, marks, pointed } = lighting;
  const isOf = (/** @type {number} */ owner) => place && (panel === `seat-${owner}` || !panel.startsWith("seat"));
  const light = isOf(seat) ? places.get(place) : undefined;
  const isMarked = isOf(marks.seat) && marks.places.includes(place);
  const classes = [isMarked && "marked", light?.kind, isOf(seat) && place === pointed && "pointed"].filter(Boolean);
  if (classes.length) {
    const tag = light?.tag ? [priceTag(light.tag, part)] : [];
    return { ...part, props: { ...part.props, class: classes.join(" ") }, children: [...children, ...tag] };
  }
  return children.every((child, index) => child === part.children[index]) ? part : { ...part, children };
}

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.slice(0, LONGEST_NAME).join("") + (letters.length > LONGEST_NAME ? "\u2026" : "");
}

/** @param {string} price @param {Described} place on the lower edge of whose first rectangle it hangs */
function priceTag(price, place) {
  const { props } = /** @type {Described} */ (
    place.children.find((each) => typeof each !== "string" && each.tag === "rect")
  );
  const [room, bottom] = [Number(props.width), Number(props.height)];
  const width = TAG_LETTER_WIDTH * price.length + 6;
  const scale = Math.min(1, Math.max(room + 2, 0.55 * width) / width);
  return h(
    "g.tag",
    { transform: `translate(${room + 1} ${bottom + 1}) scale(${scale})` },
    h("rect", { x: -width, y: -11, width, height: 12, rx: 4 }),
    h("text", { x: -width / 2, y: -2 }, price),
  );
}
