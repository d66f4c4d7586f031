// How a verdict's grade looks.

import { h } from "../common/dom.js";
import { word } from "../common/words.js";

/** @type {Record<string, string>} */
const SIGNS = { best: "\u2605", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Api.ReviewResponse} verdict */
export const gradeLabel = ({ grade, grade_text }) => h("span.grade", { class: word(grade) }, grade_text);

/** @param {Api.ReviewResponse} verdict */
export const gradeSign = ({ grade, grade_text }) =>
  SIGNS[word(grade)] &&
  h("span.grade", { class: word(grade), role: "img", "aria-label": grade_text }, SIGNS[word(grade)]);
