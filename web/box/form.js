// The cursor of the box's form. It goes from cell to cell in the order in which the cardboard is read.

import { redraw } from "../common/dom.js";

/**
 * @import { Content } from "../common/dom.js"
 * @import { Draft } from "./draft.js"
 *
 * @typedef {object} Cell
 * @property {string} label in the game's words
 * @property {() => Content} keys what the pad shows for it
 * @property {{label: string, press: () => unknown}} [ending] the key that leaves its row or its piece
 * @property {string} [keyboard] the `inputmode` of a phone's own keyboard, if it can be typed in
 */

/** @param {string} key */
export const elementOf = (key) => document.getElementById(`cell ${key}`);

export class Form {
  /** The key of the cell that the pad fills in. */
  cursor = "";
  /** Whether a phone's keyboard is wanted there. */
  typing = false;
  /** The lowest number on the pad, once its arrows have been used. @type {number | undefined} */
  firstKey;
  /** The search among the effects, and the result that Enter takes. */
  query = "";
  highlighted = 0;
  /** Those of the sheet in sight. @type {Map<string, Cell>} */
  cells = new Map();

  /** @param {Draft} draft @param {Api.GetComponentsGuideResponse} guide @param {any} usual the shipped set's numbers */
  constructor(draft, guide, usual) {
    this.draft = draft;
    this.guide = guide;
    this.usual = usual;
  }

  /** The attributes that make an element a cell.
   * @param {string} key @param {Cell} cell @param {boolean} isStop whether the cursor comes here by itself */
  enter(key, cell, isStop = true) {
    this.cells.set(key, cell);
    const isHere = key === this.cursor;
    return {
      id: `cell ${key}`,
      "aria-label": cell.label,
      "data-stop": isStop,
      "data-cursor": isHere,
      "data-fault": this.draft.verdict?.faults.some((fault) => fault.key === key),
      inputmode: cell.keyboard && (isHere && this.typing ? cell.keyboard : "none"),
      onfocus: (/** @type {FocusEvent} */ { target }) => {
        this.#moveTo(key);
        if (target instanceof HTMLInputElement && cell.keyboard === "numeric") target.select();
      },
    };
  }

  /** @param {string} key */
  async goTo(key) {
    await drawn();
    await this.#show(elementOf(key));
  }

  async goToFirst() {
    await drawn();
    await this.#show(document.querySelector("[data-stop]"));
  }

  /** To the next cell, and from a piece's last cell to the next piece. @param {string} key */
  async moveOn(key, leavesThePiece = false) {
    await drawn();
    const from = elementOf(key);
    const piece = from?.closest("[data-part]");
    const next = [...document.querySelectorAll("[data-stop]")].find(
      (stop) =>
        Number(from?.compareDocumentPosition(stop)) & Node.DOCUMENT_POSITION_FOLLOWING &&
        !(leavesThePiece && piece?.contains(stop)),
    );
    if (piece && !piece.contains(next ?? null)) this.draft.tick(piece.getAttribute("data-part") ?? "");
    await this.#show(next);
  }

  /** A phone shows its keyboard only for a focus that comes with a tap. */
  openKeyboard() {
    const input = elementOf(this.cursor);
    this.typing = true;
    input?.setAttribute("inputmode", this.cells.get(this.cursor)?.keyboard ?? "text");
    input?.blur();
    input?.focus();
  }

  /** @param {string} key */
  #moveTo(key) {
    if (key === this.cursor) return;
    Object.assign(this, { cursor: key, query: "", highlighted: 0, typing: false, firstKey: undefined });
  }

  /** @param {Element | null | undefined} element */
  async #show(element) {
    this.#moveTo(element?.id.replace(/^cell /, "") ?? "");
    if (!(element instanceof HTMLElement)) return;
    element.focus({ preventScroll: true });
    await drawn(); // the pad's height goes by the cell
    element.closest("[data-part]")?.scrollIntoView({ block: "nearest" });
    element.scrollIntoView({ block: "nearest" });
  }
}

/** The page follows in a microtask, which this one comes after. */
async function drawn() {
  redraw();
  await undefined;
}
