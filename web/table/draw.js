// Typing in the workers that came out of the real bag.

import { button, mainButton, note, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { forget, keep, recall } from "../common/preferences.js";
import { COLOURS, counted, word } from "../common/words.js";
import { letterOf, piece } from "./pieces.js";

const DRAFT = "draw-draft";

export class Draw {
  /** @param {Api.Status} status with the draw due @param {string} id of the game */
  constructor(status, id) {
    this.status = status;
    this.occasion = `${id}: ${status.text}`;
    const kept = recall(DRAFT);
    /** @type {Api.Colour[]} */
    this.workers = kept?.occasion === this.occasion ? kept.workers : [];
  }

  get full() {
    return this.workers.length === this.status.workers_to_draw;
  }

  /** @param {Api.Colour} colour */
  #left(colour) {
    const count = (/** @type {Api.Colour[]} */ workers) => workers.filter((each) => each === colour).length;
    return count(this.status.bag) - count(this.workers);
  }

  /** @param {Api.Colour | undefined} colour */
  add(colour) {
    if (colour && !this.full && this.#left(colour) > 0) this.#set([...this.workers, colour]);
  }

  takeBack() {
    this.#set(this.workers.slice(0, -1));
  }

  /** @param {Api.Colour[]} workers */
  #set(workers) {
    this.workers = workers;
    keep(DRAFT, { occasion: this.occasion, workers });
  }

  /** @param {KeyboardEvent} event */
  pressed({ key }) {
    if (key === "Backspace") this.takeBack();
    else this.add(COLOURS.find((colour) => letterOf(colour) === key.toUpperCase()));
  }

  /** @param {(workers: Api.Colour[]) => unknown} done @param {import("../common/dom.js").Content} other */
  view(done, other) {
    const confirming = () => {
      forget(DRAFT);
      return done(this.workers);
    };
    let place = 0;
    const groups = this.status.refills.map(({ slot, row: line, workers }) => {
      const sockets = Array.from({ length: workers }, () => {
        const index = place++;
        return this.workers[index]
          ? piece(this.workers[index])
          : h("span.worker.empty", { class: index === this.workers.length && "next" });
      });
      return h("div", h("small", slot === undefined ? `Row ${(line ?? 0) + 1}` : `Slot ${slot + 1}`), sockets);
    });
    const palette = COLOURS.map((colour) =>
      button([piece(colour), h("small", this.#left(colour))], () => this.add(colour), {
        "aria-label": `Add ${word(colour)}, ${this.#left(colour)} in the bag`,
        "aria-keyshortcuts": letterOf(colour),
        disabled: this.full || !this.#left(colour),
      }),
    );
    return h(
      "section.card.draw",
      h("h2", `Draw ${counted(this.status.workers_to_draw, "worker")}`),
      h(
        "div.scrolls",
        { tabindex: 0 },
        note("Tap the colours in this order, or type their letters."),
        h("div.refills", groups),
      ),
      h("div.palette", palette),
      row(
        mainButton("Confirm", confirming, { disabled: !this.full, "data-focus": this.full }),
        button("Take back", () => this.takeBack(), { disabled: !this.workers.length }),
        other,
      ),
    );
  }
}
