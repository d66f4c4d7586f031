// The verdicts on a game's turns, as they arrive. They are kept beside the game.

import { Latest } from "../common/controls.js";
import { attempt, redraw } from "../common/dom.js";
import { speakingOf } from "../common/words.js";
import { keepReview, savedReview } from "../library/reviews.js";
import { call, stream } from "../service/connect.js";

/** @typedef {{verdicts: Api.ReviewResponse[], summary?: Api.SummariseResponse, finished: boolean}} Findings */

const ERRORS = ["GRADE_INACCURACY", "GRADE_MISTAKE", "GRADE_BLUNDER"];

/** @param {Api.ReviewResponse} verdict */
export const isError = ({ grade }) => ERRORS.includes(grade);

/** What tells each turn, with all that came of it, from another. @param {Api.ReadRecordResponse} history */
const turnsOf = ({ turns, corrections, components }) =>
  turns.map(({ number, notation, events }) => {
    const corrected = corrections.filter(({ after_turn }) => after_turn === number - 1);
    return [components.fingerprint, notation, ...[...corrected, ...events].map(({ text }) => text)].join("; ");
  });

export class Review {
  /** The time for each turn, and the one seat to judge, if not all. @type {{time_ms: number, seat?: number}} */
  wanted = { time_ms: 300 };
  /** Replaced whenever it changes. @type {Findings} */
  found = { verdicts: [], finished: false };
  running = false;
  /** @type {string[]} */
  #turns = [];
  #work = new Latest();

  /** @param {import("./study.js").Study} study */
  constructor(study) {
    this.study = study;
  }

  get errors() {
    return this.found.verdicts.filter(isError);
  }

  /** @param {number} number */
  verdictOn(number) {
    return this.found.verdicts.find((verdict) => verdict.number === number);
  }

  /** Takes the stored verdicts, as far as the game is still the one that they were made for. */
  async load() {
    const { game, history } = this.study;
    if (!history || this.running) return;
    const turns = turnsOf(history);
    this.#turns = turns;
    const kept = await savedReview(game);
    if (!kept?.turns || this.running) return;
    const differs = turns.findIndex((turn, index) => turn !== kept.turns[index]);
    const same = differs < 0 ? turns.length : differs;
    /** @type {Findings} */
    const found = kept.found;
    const isWhole = same === turns.length && same === kept.turns.length;
    const verdicts = found.verdicts.filter(({ index }) => index < same);
    Object.assign(this, { wanted: kept.wanted, found: isWhole ? found : { verdicts, finished: false } });
  }

  /** The fields of every request about this game. */
  get about() {
    const { game, board } = this.study;
    return { record: game.record, components: game.components, ...speakingOf(board.names) };
  }

  /** Goes on from the last verdict. */
  async run() {
    if (this.found.finished) return;
    const { time_ms, seat } = this.wanted;
    const signal = this.#work.start();
    this.#setRunning(true);
    try {
      await stream(
        "AdvisorService/Review",
        () => ({ ...this.about, seat, budget: { time_ms }, after_turn: this.found.verdicts.at(-1)?.number }),
        (verdict) => this.#keep({ verdicts: [...this.found.verdicts, verdict], finished: false }),
        signal,
      );
      await this.#sumUp(signal, true);
    } finally {
      if (!signal.aborted) this.#setRunning(false);
    }
  }

  /** Sums up the turns that have been judged so far. */
  pause() {
    this.#setRunning(false);
    return this.#sumUp(this.#work.start(), false);
  }

  stop() {
    this.#work.stop();
  }

  clear() {
    this.#keep({ verdicts: [], finished: false });
  }

  /** The review needs the cores more than the search of one position does. @param {boolean} running */
  #setRunning(running) {
    this.running = running;
    attempt(() => this.study.search.pause("review", running));
  }

  /** @param {AbortSignal} signal @param {boolean} finished */
  async #sumUp(signal, finished) {
    const { verdicts } = this.found;
    const summary = await call("AdvisorService/Summarise", { ...this.about, verdicts }, signal);
    this.#keep({ verdicts, summary, finished });
  }

  /** @param {Findings} found */
  #keep(found) {
    this.found = found;
    keepReview(this.study.game, { turns: this.#turns, wanted: this.wanted, found });
    redraw();
  }
}
