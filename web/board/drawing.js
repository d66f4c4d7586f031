// The service's drawing in the page, with what can be chosen lit.

import { attempt, SVG } from "../common/dom.js";
import { capital, word } from "../common/words.js";

/**
 * @typedef {object} Lighting
 * @property {number} seat whose own board the places are on
 * @property {Map<string, {kind: "lit" | "barred", tag: string}>} places
 * @property {{seat: number, places: string[]}} marks the places of a turn
 */

/** @type {Record<string, (keyof Api.Target)[]>} */
const PLACE_FIELDS = {
  action: ["action"],
  worker: ["slot", "worker"],
  track: ["track", "steps"],
  factory: ["factory"],
  region: ["region"],
  contract: ["contract"],
  city_slot: ["city", "product"],
  reward: ["reward_kind", "multiplier"],
  achievement: ["achievement"],
};
const GROUPS = { supply: /^(?!region|seat)/, map: /^region/, seats: /^seat-[01]/, "more-seats": /^seat-[23]/ };
const LONGEST_NAME = 18;
const TAG_LETTER_WIDTH = 5.9;

/** The `data-target` of what is drawn for a target. @param {Api.Target} target */
export function placeOf(target) {
  const kind = word(target.kind);
  return [kind, ...(PLACE_FIELDS[kind] ?? []).map((name) => word(`${target[name]}`))].join(" ");
}

export class Drawing {
  element = document.createElement("div");
  /** @type {Map<string, {svg: string, source: Element, node: Element}>} */
  #panels = new Map();
  #groups = Object.entries(GROUPS).map(([name, holds]) => {
    const node = Object.assign(document.createElement("div"), { className: name });
    this.element.append(node);
    return { node, holds };
  });

  /** @param {(place: string, spot: Element | null) => unknown} clicked @param {(place: string) => unknown} pointed */
  constructor(clicked = () => {}, pointed = () => {}) {
    this.element.className = "board";
    this.element.addEventListener("click", ({ target }) => {
      const spot = /** @type {Element} */ (target).closest(".lit, .barred");
      attempt(() => clicked(spot?.getAttribute("data-target") ?? "", spot));
    });
    this.element.addEventListener("pointerover", ({ target }) => {
      const place = /** @type {Element} */ (target).closest(".lit")?.getAttribute("data-target");
      if (place) attempt(() => pointed(place));
    });
  }

  /** Only the panels that changed are read again. @param {Api.Panel[]} panels @param {string[]} names */
  show(panels, names) {
    for (const [name, { node }] of this.#panels) {
      if (panels.some((panel) => panel.name === name)) continue;
      node.remove();
      this.#panels.delete(name);
    }
    for (const { name, svg } of panels) {
      const old = this.#panels.get(name);
      if (old?.svg === svg) continue;
      const source = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
      const node = old ? renew(old.node, old.source, source) : document.importNode(source, true);
      if (node !== old?.node)
        setAll(node, { "data-panel": name, role: "group", "aria-label": capital(name.replace("-", " ")) });
      if (!old) this.#groups.find(({ holds }) => holds.test(name))?.node.append(node);
      this.#panels.set(name, { svg, source, node });
    }
    for (const label of this.element.querySelectorAll("[data-seat]")) {
      const letters = [...names[Number(label.getAttribute("data-seat"))]];
      const name = letters.slice(0, LONGEST_NAME).join("") + (letters.length > LONGEST_NAME ? "\u2026" : "");
      if (label.textContent !== name) label.textContent = name;
    }
  }

  /** @param {Lighting} lighting */
  light({ seat, places, marks }) {
    for (const tag of this.element.querySelectorAll(".tag")) tag.remove();
    for (const spot of this.element.querySelectorAll("[data-target][class]")) spot.removeAttribute("class");
    for (const place of marks.places) for (const spot of this.#spots(place, marks.seat)) spot.classList.add("marked");
    for (const [place, { kind, tag }] of places) {
      for (const spot of this.#spots(place, seat)) {
        spot.classList.add(kind);
        if (tag) spot.append(priceTag(tag, /** @type {SVGRectElement} */ (spot.querySelector("rect"))));
      }
    }
  }

  /** Shows where a choice is, or nowhere. @param {string} place @param {number} seat */
  point(place, seat) {
    for (const spot of this.element.querySelectorAll(".pointed")) spot.classList.remove("pointed");
    for (const spot of this.#spots(place, seat)) spot.classList.add("pointed");
  }

  /** Scrolls to what can be chosen, if none of it is in sight. */
  reveal() {
    const spots = [...this.element.querySelectorAll(".lit:not([data-target^=track])")];
    const inSight = (/** @type {Element} */ spot) => {
      const { x, y, width, height } = spot.getBoundingClientRect();
      return this.element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    if (!spots.length) spots.push(...this.element.querySelectorAll(".lit"));
    if (!spots.some(inSight)) spots[0]?.closest("svg")?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} place @param {number} seat */
  #spots(place, seat) {
    const panels = `:is([data-panel="seat-${seat}"], [data-panel]:not([data-panel^="seat"]))`;
    return this.element.querySelectorAll(`${panels} [data-target="${place}"]`);
  }
}

/**
 * Replaces only what differs, because laying out the text of a whole panel is most of the time that a click takes.
 * @param {Element} node in the page @param {Element} before what it was made from @param {Element} after
 * @returns {Element}
 */
function renew(node, before, after) {
  if (before.isEqualNode(after)) return node;
  const parts = after.childElementCount;
  if (parts && parts === before.childElementCount && before.cloneNode().isEqualNode(after.cloneNode())) {
    for (let index = 0; index < parts; index++)
      renew(node.children[index], before.children[index], after.children[index]);
    return node;
  }
  const made = document.importNode(after, true);
  node.replaceWith(made);
  return made;
}

/** @param {string} price @param {SVGRectElement} place on whose lower edge it hangs */
function priceTag(price, place) {
  const [room, bottom] = [place.width.baseVal.value, place.height.baseVal.value];
  const width = TAG_LETTER_WIDTH * price.length + 6;
  const scale = Math.min(1, Math.max(room + 2, 0.55 * width) / width);
  const [tag, ground, text] = ["g", "rect", "text"].map((name) => document.createElementNS(SVG, name));
  setAll(tag, { class: "tag", transform: `translate(${room + 1} ${bottom + 1}) scale(${scale})` });
  setAll(ground, { x: -width, y: -11, width, height: 12, rx: 4 });
  setAll(text, { x: -width / 2, y: -2 });
  text.textContent = price;
  tag.append(ground, text);
  return tag;
}

/** @param {Element} node @param {Record<string, string | number>} attributes */
function setAll(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, `${value}`);
}
