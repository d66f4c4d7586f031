// The search of the position on the board, and the list of the turns that it likes best.

import { suggestionList } from "../board/suggestions.js";
import { Latest, note, quietButton } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { counted, speakingOf } from "../common/words.js";
import { stream } from "../service/connect.js";

const FIRST_LOOK_MS = 10_000;
const SNAPSHOT_MS = 400;
const LISTED = 3;

export class LiveSearch {
  /** The latest snapshot. @type {Api.AnalyzeResponse | undefined} */
  found;
  /** @type {boolean} */
  live = recall("live") ?? true;
  /** What needs the cores, or must not be given away. @type {Set<string>} */
  #pausedFor = new Set();
  /** The list that the pointer is on, which must not change under it. @type {Api.Suggestion[] | undefined} */
  #held;
  #isPointedAt = false;
  #work = new Latest();

  /** @param {import("../board/board.js").Board} board */
  constructor(board) {
    this.board = board;
  }

  stop() {
    this.#work.stop();
    this.found = this.#held = undefined;
  }

  get paused() {
    return this.#pausedFor.size > 0;
  }

  /** @param {string} cause @param {boolean} paused */
  pause(cause, paused) {
    this.#pausedFor[paused ? "add" : "delete"](cause);
    this.stop();
    return this.start();
  }

  async start(time_ms = FIRST_LOOK_MS) {
    const signal = this.#work.start();
    const { scene, sight, components, names } = this.board;
    if (!this.live || this.paused || !sight.offer) return;
    const budget = { time_ms };
    const request = { position: scene?.position, components, budget, interval_ms: SNAPSHOT_MS, ...speakingOf(names) };
    /** @param {Api.AnalyzeResponse} found */
    const receive = (found) => {
      this.found = found;
      redraw();
    };
    await stream("AdvisorService/Analyze", () => ({ ...request, max_suggestions: LISTED }), receive, signal);
  }

  #toggle() {
    this.live = !this.live;
    keep("live", this.live);
    this.stop();
    return this.start();
  }

  /** @param {((turn: Api.Turn) => unknown) | undefined} pick none, to leave the list out @param {number} longestMs */
  view(pick, longestMs) {
    const { found, live, paused } = this;
    this.#held = (this.#isPointedAt && this.#held) || found?.suggestions;
    const holding = (/** @type {boolean} */ isOn) => () => {
      this.#isPointedAt = isOn;
    };
    const toggle = h("input", { type: "checkbox", checked: live, onchange: () => this.#toggle() });
    return h(
      "section.card.search",
      { class: pick && live && !paused && "live" },
      h(
        "div.spread",
        h("label", toggle, " Live analysis"),
        found && h("small", counted(found.stats.iterations, "iteration"), found.final ? "" : "\u2026"),
        found?.stats.stop_reason === "STOP_REASON_TIME" && quietButton("Deeper", () => this.start(longestMs)),
        live && paused && h("small", "waits for the review"),
      ),
      h(
        "div.scrolls",
        { onpointerenter: holding(true), onpointerleave: holding(false) },
        pick &&
          (this.#held ? suggestionList(this.board, this.#held, pick) : live && !paused && note("Searching\u2026")),
      ),
    );
  }
}
