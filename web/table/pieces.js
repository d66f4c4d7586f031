// Pieces as they show on buttons.

import { icons } from "../board/pictures.js";
import { h } from "../common/dom.js";
import { word } from "../common/words.js";

/** A worker's letter, as on the board. @param {string} colour */
export const letterOf = (colour) => (colour === "COLOUR_BLACK" ? "K" : word(colour)[0].toUpperCase());

/** @param {string} colour */
export const piece = (colour) =>
  h("span.worker", { class: word(colour), role: "img", "aria-label": word(colour) }, letterOf(colour));

/** @param {string} product as notation spells it */
export const productIcon = (product) =>
  h("svg.product", { viewBox: "-9 -9 18 18", "aria-hidden": true }, icons.get(product));
