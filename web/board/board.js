// A position on the board, and the turn that is being made in it. Every choice and every picture is the service's.

import { Latest } from "../common/controls.js";
import { redraw } from "../common/dom.js";
import { isDark } from "../common/theme.js";
import { shortCost } from "../common/words.js";
import { call, pause } from "../service/connect.js";
import { Drawing, placeOf } from "./drawing.js";

/** @import { Lighting } from "./drawing.js" */

/**
 * @typedef {object} Scene
 * @property {Api.Position} position
 * @property {Api.Status} status
 * @property {boolean} open whether the user makes the turn
 * @property {Api.Turn[]} [steps] the turn so far, one entry for each choice
 * @property {Lighting["marks"]} [marks] of the turn before
 *
 * @typedef {object} Sight what the service said about a scene
 * @property {Api.Panel[]} panels
 * @property {Api.ListChoicesResponse} [offer]
 * @property {Api.PreviewTurnResponse} [preview]
 */

const REST_MS = 20; // a pointer that only passes over a place asks nothing

/** Where a turn that has been made shows: its worker is gone, and its track has moved. @param {Api.Target[]} targets */
export const placesOfTurn = (targets) =>
  targets.filter((target) => !target.worker).map((target) => placeOf({ ...target, steps: 0 }));

export class Board {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Sight} */
  sight = { panels: [] };
  /** @type {Api.Rule[]} */
  rules = [];
  /** What a click on a place has opened: its choices, or why it has none.
   * @type {{choices: Api.Choice[], obstacles: Api.Obstacle[], spot: DOMRect} | undefined} */
  popup;
  busy = true;
  drawing = new Drawing(
    (place, spot) => this.#clicked(place, spot),
    (place) => this.expect(this.sight.offer?.choices.find(({ target }) => placeOf(target) === place)),
  );
  /** @type {{turn: Api.Turn, sight: Promise<Sight>} | undefined} */
  #ahead;
  #expecting = new Latest();
  #loading = new Latest();
  #glimpsing = new Latest();
  #glimpsed = false;

  /** @param {Api.ComponentsSource} components @param {string[]} names @param {(steps: Api.Turn[]) => void} stepped */
  constructor(components, names, stepped = () => {}) {
    this.components = components;
    this.names = names;
    this.stepped = stepped;
  }

  get steps() {
    return this.scene?.steps ?? [];
  }

  /** The turn so far. */
  get turn() {
    return this.steps.at(-1);
  }

  /** @param {Scene} scene */
  async show(scene) {
    const signal = this.#loading.start();
    const ahead = this.#ahead?.turn === scene.steps?.at(-1) ? this.#ahead : undefined;
    if (!ahead) this.#expecting.stop();
    this.#glimpsing.stop();
    this.#ahead = this.popup = undefined;
    this.busy = true;
    try {
      const request = { components: this.components, players: scene.position.players.length };
      const [sight, { rules }] = await Promise.all([
        ahead?.sight ?? this.#look(scene, signal),
        this.rules.length ? this : call("RulesService/ListRules", request, signal),
      ]);
      signal.throwIfAborted();
      Object.assign(this, { scene, sight, rules });
      this.#paint();
    } finally {
      if (!signal.aborted) this.busy = false;
      redraw();
    }
  }

  /** Asks what a choice leads to while the pointer rests on it, so that the click need not wait.
   * @param {Api.Choice | undefined} choice */
  async expect(choice) {
    const { scene } = this;
    if (this.busy || !scene || this.#ahead?.turn === choice?.turn) return;
    const signal = this.#expecting.start();
    this.#ahead = undefined;
    if (!choice) return;
    await pause(REST_MS, signal);
    this.#ahead = { turn: choice.turn, sight: this.#look({ ...scene, steps: [choice.turn] }, signal) };
    await this.#ahead.sight;
  }

  /** @param {Scene} scene @param {AbortSignal} signal @returns {Promise<Sight>} */
  async #look({ position, status, open, steps }, signal) {
    const { components } = this;
    const turn = steps?.at(-1);
    const [{ panels }, offer, preview] = await Promise.all([
      call("RulesService/DrawBoard", { position, components, turn, dark: isDark() }, signal),
      open && !status.finished && !status.workers_to_draw
        ? call("RulesService/ListChoices", { position, components, partial_turn: turn }, signal)
        : undefined,
      turn && call("RulesService/PreviewTurn", { position, components, turn }, signal),
    ]);
    return { panels, offer, preview };
  }

  async showAgain() {
    if (this.scene && !this.busy) await this.show(this.scene);
  }

  /** @param {Api.Turn[]} steps */
  async setSteps(steps) {
    if (this.busy || !this.scene?.open) return;
    this.stepped(steps);
    await this.show({ ...this.scene, steps });
    requestAnimationFrame(() => this.drawing.reveal());
  }

  /** @param {Api.Choice} choice */
  choose(choice) {
    return this.setSteps([...this.steps, choice.turn]);
  }

  takeBack() {
    return this.turn && this.setSteps(this.steps.slice(0, -1));
  }

  /** Shows the table after a turn, until `endGlimpse`. @param {Api.Turn} turn */
  async glimpse(turn) {
    if (this.busy || !this.scene) return;
    const signal = this.#glimpsing.start();
    const seat = this.scene.position.seat_to_move;
    const { panels, preview } = await this.#look({ ...this.scene, open: false, steps: [turn] }, signal);
    this.#glimpsed = true;
    this.drawing.show(panels, this.names);
    this.drawing.light({ seat, places: new Map(), marks: { seat, places: placesOfTurn(preview?.targets ?? []) } });
  }

  endGlimpse() {
    this.#glimpsing.stop();
    if (this.#glimpsed) this.#paint();
  }

  /** Takes no more clicks until the next scene. */
  hold() {
    this.busy = true;
    this.#loading.stop();
    this.#expecting.stop();
    this.#ahead = undefined;
    this.#glimpsing.stop();
  }

  #paint() {
    if (!this.scene) return;
    const { panels, offer, preview } = this.sight;
    const seat = this.scene.position.seat_to_move;
    /** @type {Lighting["places"]} */
    const places = new Map();
    for (const { target } of offer?.obstacles ?? []) places.set(placeOf(target), { kind: "barred", tag: "" });
    for (const { target, cost } of offer?.choices ?? []) {
      const [place, price] = [placeOf(target), shortCost(cost)];
      const first = places.get(place)?.tag;
      places.set(place, { kind: "lit", tag: first && first !== price ? first.replace(/\u2026?$/, "\u2026") : price });
    }
    const marks = preview ? { seat, places: placesOfTurn(preview.targets) } : this.scene.marks;
    this.#glimpsed = false;
    this.drawing.show(panels, this.names);
    this.drawing.light({ seat, places, marks: marks ?? { seat, places: [] } });
  }

  /** @param {string} place @param {Element | null} spot */
  #clicked(place, spot) {
    const here = (/** @type {{target: Api.Target}} */ { target }) => placeOf(target) === place;
    const choices = this.sight.offer?.choices.filter(here) ?? [];
    const obstacles = this.sight.offer?.obstacles.filter(here) ?? [];
    if (choices.length === 1) return this.choose(choices[0]);
    this.popup = spot && !this.busy ? { choices, obstacles, spot: spot.getBoundingClientRect() } : undefined;
  }
}
