// The verdicts on a game's turns, as they arrive. They are kept beside the game.

import { Latest } from "../common/controls.js";
import { redraw } from "../common/dom.js";
import { keepReview, savedReview } from "../library/reviews.js";
import { call, stream } from "../service/connect.js";

export class Review {
  /** The time for each turn, and the one seat to judge, if not all. @type {{time_ms: number, seat?: number}} */
  wanted = { time_ms: 300 };
  /** @type {{verdicts: Api.ReviewResponse[], seats: Api.SeatSummary[], finished: boolean}} */
  found = { verdicts: [], seats: [], finished: false };
  running = false;
  #work = new Latest();

  /** @param {import("../library/games.js").Game} game */
  constructor(game) {
    this.game = game;
    this.loaded = savedReview(game).then((kept) => {
      if (kept?.record === game.record) Object.assign(this, { wanted: kept.wanted, found: kept.found });
      redraw();
    });
  }

  /** Goes on from the last verdict. */
  async run() {
    await this.loaded;
    const { found } = this;
    if (found.finished) return;
    const { record, components } = this.game;
    const { time_ms, seat } = this.wanted;
    const signal = this.#work.start();
    this.running = true;
    try {
      await stream(
        "AdvisorService/Review",
        () => ({ record, components, seat, budget: { time_ms }, after_turn: found.verdicts.at(-1)?.number }),
        (verdict) => {
          found.verdicts.push(verdict);
          this.#keep();
        },
        signal,
      );
      await this.#sumUp(signal);
      found.finished = true;
      this.#keep();
    } finally {
      if (!signal.aborted) this.running = false;
    }
  }

  /** Sums up the turns that have been judged so far. */
  pause() {
    this.stop();
    return this.#sumUp(this.#work.start());
  }

  stop() {
    this.#work.stop();
    this.running = false;
  }

  clear() {
    this.stop();
    this.found = { verdicts: [], seats: [], finished: false };
    this.#keep();
  }

  /** @param {AbortSignal} signal */
  async #sumUp(signal) {
    const { record, components } = this.game;
    const { verdicts } = this.found;
    this.found.seats = (await call("AdvisorService/Summarise", { record, components, verdicts }, signal)).seats;
    this.#keep();
  }

  #keep() {
    keepReview(this.game, { record: this.game.record, wanted: this.wanted, found: this.found });
    redraw();
  }
}
