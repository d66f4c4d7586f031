// Learning from one's mistakes: each is set again, and the service says how good the new try is.

import { turnCard } from "../board/turn.js";
import { button, Latest, mainButton, note, quietButton, row } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { stream } from "../service/connect.js";
import { gradeLabel } from "./grades.js";

export class Lesson {
  at = 0;
  /** The indexes of the mistakes that a try has put right. @type {Set<number>} */
  solved = new Set();
  /** The verdict on the latest try, with the turn that it was about.
   * @type {{turn: Api.Turn, verdict?: Api.ReviewResponse} | undefined} */
  #tried;
  #judging = new Latest();

  /** @param {import("./review.js").Review} review @param {Api.ReviewResponse[]} mistakes @param {() => void} ended */
  constructor(review, mistakes, ended) {
    this.review = review;
    this.study = review.study;
    this.mistakes = mistakes;
    this.ended = ended;
    this.study.search.pause("lesson", true);
  }

  get #mistake() {
    return this.mistakes.at(this.at);
  }

  /** @param {number} at */
  async set(at) {
    this.#judging.stop();
    this.at = at;
    this.#tried = undefined;
    if (!this.#mistake) return;
    await this.study.go(this.#mistake.number - 1, this.study.root);
    this.study.board.stage.show("supply");
  }

  end() {
    this.#judging.stop();
    this.ended();
    attempt(() => this.study.search.pause("lesson", false));
  }

  /** @param {Api.ReviewResponse} mistake @param {Api.Turn} turn */
  async #judge({ number, seat }, turn) {
    const { about, wanted } = this.review;
    const request = { ...about, you: seat, after_turn: number - 1, retry: turn, budget: { time_ms: wanted.time_ms } };
    this.#tried = { turn };
    /** @param {Api.ReviewResponse} verdict */
    const receive = (verdict) => {
      this.#tried = { turn, verdict };
      if (verdict.retry?.solved) this.solved.add(this.at);
    };
    await stream("AdvisorService/Review", () => request, receive, this.#judging.start());
  }

  view() {
    const mistake = this.#mistake;
    const { length } = this.mistakes;
    const heading = h(
      "div.spread",
      h("h2", mistake ? `Mistake ${this.at + 1} of ${length}` : "That was the last one"),
      quietButton("Close", () => this.end()),
    );
    if (!mistake) return h("section.card.lesson", heading, h("p", `You put ${this.solved.size} of ${length} right.`));
    const { board } = this.study;
    const { number, played, best, why } = mistake;
    const skip = (primary = false) =>
      (primary ? mainButton : button)("Next", () => this.set(this.at + 1), { "data-focus": primary });
    const again = button("Try again", () => board.setSteps([]));
    const reveal = button("Show the best", () => board.setSteps([best.turn]));
    if (board.turn === best.turn) {
      const answer = [h("p.so-far", best.sentence), why.map((text) => h("p", text))];
      return h("section.card.lesson", heading, h("div.scrolls", answer), row(skip(true), again));
    }
    if (this.#tried && this.#tried.turn === board.turn) {
      const { verdict } = this.#tried;
      const solved = Boolean(verdict?.retry?.solved);
      return h(
        "section.card.lesson",
        { class: solved && "solved" },
        heading,
        h("p.so-far", board.sight.preview?.sentence),
        h("p.told", { role: "status" }, verdict ? [gradeLabel(verdict), " ", verdict.retry?.text] : "Judging\u2026"),
        row(skip(solved), again, reveal),
      );
    }
    const task = note(gradeLabel(mistake), ` Turn ${number} was: ${played.sentence}. Find a better one.`);
    return [
      h("section.card.lesson", heading, task, !board.turn && row(reveal, skip())),
      turnCard(board, (turn) => this.#judge(mistake, turn), { label: "Try it" }),
    ];
  }
}
