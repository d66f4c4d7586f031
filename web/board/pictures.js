// The service's drawing as descriptions for `h`. A panel is fetched and read only when it has changed.

import { isDark } from "../common/theme.js";
import { capital } from "../common/words.js";
import { call } from "../service/connect.js";

/** @import { Described } from "../common/dom.js" */
/** @typedef {{name: string, tag: string, svg: Described, places: Set<string>, pieces: Piece[]}} Picture */
/** @typedef {{name: string, lies: string}} Piece what can move, and where on its panel it is */

const KEPT = 48;

/** By tag, the latest last. @type {Map<string, Picture>} */
const read = new Map();

/** The products' icons, once a board has been drawn. @type {Map<string, Described>} */
export const icons = new Map();

/** @param {Api.Calls["RulesService/DrawBoard"]["request"]} request @param {AbortSignal} signal */
export async function drawBoard(request, signal) {
  const known = new Map(read);
  const asked = { ...request, dark: isDark(), known_tags: [...known.keys()] };
  const answer = await call("RulesService/DrawBoard", asked, signal);
  const pictures = answer.panels.map((panel) => known.get(panel.tag) ?? pictureOf(panel));
  for (const picture of pictures) {
    read.delete(picture.tag);
    read.set(picture.tag, picture);
  }
  for (const tag of [...read.keys()].slice(0, -KEPT)) read.delete(tag);
  return { ...answer, pictures };
}

/** @param {Api.Panel} panel @returns {Picture} */
function pictureOf({ name, tag, svg }) {
  /** @type {Pick<Picture, "places" | "pieces">} */
  const found = { places: new Set(), pieces: [] };
  const root = described(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement, name, found);
  Object.assign(root.props, { "data-panel": name, role: "group", "aria-label": capital(name.replace("-", " ")) });
  return { name, tag, svg: root, ...found };
}

/** @param {Element} node @param {string} within the way to it @param {Pick<Picture, "places" | "pieces">} found
 * @returns {Described} */
function described(node, within, found) {
  /** @type {Record<string, any>} */
  const props = {};
  for (const name of node.getAttributeNames()) props[name] = node.getAttribute(name);
  const lies = within + (props.transform ?? "");
  if (props["data-target"]) found.places.add(props["data-target"]);
  if (props["data-piece"]) found.pieces.push({ name: props["data-piece"], lies });
  const children = [];
  for (let child = node.firstElementChild; child; child = child.nextElementSibling) {
    children.push(described(child, lies, found));
  }
  const made = { tag: node.tagName, props, children: children.length ? children : [node.textContent ?? ""] };
  if (props["data-icon"]) icons.set(props["data-icon"], made);
  return made;
}
