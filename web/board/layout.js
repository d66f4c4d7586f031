// The frame of every screen with a board. It fills the window, and the style sheet lays its parts out for each size.

import { button } from "../common/controls.js";
import { h } from "../common/dom.js";

/** @import { Content, Described, Props } from "../common/dom.js" */

/**
 * @typedef {object} Parts
 * @property {Content} dock the next thing to do, which is always in view
 * @property {Content} [more] beside the board, or on a phone behind a tab
 * @property {Content} [foot] always in view, below the rest of the side
 * @property {Content} [bar] along the board's edge
 * @property {Content} [chart] below the board
 * @property {string} [looks] classes for the style sheet
 * @property {Content} [news] there too, where there is no chart
 *
 * @typedef {object} Table
 * @property {import("./stage.js").Stage} stage
 * @property {boolean} busy
 * @property {Content} strip
 * @property {Content} columns
 * @property {Props} handlers of the board
 * @property {boolean} [hasScore] whether the final score is one of the columns
 * @property {Content} [popup]
 * @property {() => unknown} [dismiss] closes it
 */

/** @param {Table} table @param {Parts} parts */
export function gameLayout(
  { stage, busy, strip, columns, handlers, hasScore, popup, dismiss },
  { dock, more, foot, bar, chart, news, looks },
) {
  /** @param {string} column @param {string} label */
  const tab = (column, label) =>
    button(label, () => stage.show(column), { class: `tab ${stage.classesOf(column)}`, "data-tab": column });
  /** @param {{target: Element}} event */
  const elsewhere = ({ target }) => !target.closest(".popup") && dismiss?.();
  return h(
    "div.game",
    { "aria-busy": busy, "data-front": stage.front, class: looks, onpointerdown: popup ? elsewhere : undefined },
    h("div.side", h("div.dock", dock), h("div.more", more), h("div.foot", foot)),
    h("div.strip", strip),
    h(
      "div.tabs",
      { role: "group", "aria-label": "Parts of the board" },
      tab("supply", "Actions"),
      tab("map", "Map"),
      tab(`seat-${stage.seat}`, "Player"),
      tab("factories", "Factories"),
      hasScore && tab("score", "Score"),
      more && tab("more", "More"),
    ),
    h("div.table", { tabindex: 0 }, h("div.board", handlers, columns)),
    bar,
    chart,
    news,
    popup,
  );
}

/** The page's frame makes way for a game. @param {Content} content of a screen */
export const isGame = (content) => /^game\b/.test(`${/** @type {Described | undefined} */ (content)?.props?.class}`);
