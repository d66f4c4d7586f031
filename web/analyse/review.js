// The verdicts on a game's turns, as they arrive. They are kept for as long as the tab is.

import { Latest } from "../common/controls.js";
import { redraw } from "../common/dom.js";
import { keep, recall } from "../common/storage.js";
import { stream } from "../service/connect.js";

export class Review {
  /** @type {Api.ReviewResponse[]} */
  verdicts = [];
  /** For each turn. */
  time_ms = 300;
  running = false;
  #work = new Latest();

  /** @param {import("../common/storage.js").Game} game */
  constructor(game) {
    this.game = game;
    const kept = recall("review", sessionStorage);
    if (kept?.record === game.record) Object.assign(this, kept.review);
  }

  get finished() {
    return this.verdicts.length === this.verdicts.at(-1)?.turns;
  }

  /** Goes on from the last verdict. */
  async run() {
    if (this.finished) return;
    const { record, components } = this.game;
    const signal = this.#work.start();
    this.running = true;
    try {
      await stream(
        "AdvisorService/Review",
        () => ({ record, components, budget: { time_ms: this.time_ms }, after_turn: this.verdicts.at(-1)?.number }),
        (verdict) => {
          this.verdicts.push(verdict);
          redraw();
        },
        signal,
      );
    } finally {
      if (!signal.aborted) this.running = false;
      keep("review", { record, review: { verdicts: this.verdicts, time_ms: this.time_ms } }, sessionStorage);
    }
  }

  stop() {
    this.#work.stop();
    this.running = false;
  }

  clear() {
    this.stop();
    this.verdicts = [];
  }
}
