// A position on the board, and the turn that is being made in it. Every choice and every picture is the service's.

import { Latest } from "../common/controls.js";
import { redraw } from "../common/dom.js";
import { isDark } from "../common/theme.js";
import { shortCost } from "../common/words.js";
import { call, pause } from "../service/connect.js";
import { drawing, reveal } from "./drawing.js";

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
  targets.filter((target) => !target.worker).map((target) => target.place.replace(/^(track \w+) \d+$/, "$1 0"));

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
  /** The place of the choice that the pointer rests on. */
  pointed = "";
  /** @type {{turn: Api.Turn, sight: Promise<Sight>} | undefined} */
  #ahead;
  #expecting = new Latest();
  #loading = new Latest();
  #glimpsing = new Latest();
  /** @type {Sight | undefined} */
  #glimpsed;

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
      Object.assign(this, { scene, sight, rules, pointed: "" });
      this.#glimpsed = undefined;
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
    requestAnimationFrame(reveal);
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
    this.#glimpsed = await this.#look({ ...this.scene, open: false, steps: [turn] }, signal);
  }

  endGlimpse() {
    this.#glimpsing.stop();
    this.#glimpsed = undefined;
  }

  /** Takes no more clicks until the next scene. */
  hold() {
    this.busy = true;
    this.#loading.stop();
    this.#expecting.stop();
    this.#ahead = undefined;
    this.#glimpsing.stop();
  }

  view() {
    const seat = this.scene?.position.seat_to_move ?? 0;
    const { panels, offer, preview } = this.#glimpsed ?? this.sight;
    /** @type {Lighting["places"]} */
    const places = new Map();
    for (const { target } of offer?.obstacles ?? []) places.set(target.place, { kind: "barred", tag: "" });
    for (const { target, cost } of offer?.choices ?? []) {
      const [first, price] = [places.get(target.place)?.tag, shortCost(cost)];
      const tag = first && first !== price ? first.replace(/\u2026?$/, "\u2026") : price;
      places.set(target.place, { kind: "lit", tag });
    }
    const marks = (preview ? { seat, places: placesOfTurn(preview.targets) } : this.scene?.marks) ?? {
      seat,
      places: [],
    };
    const handlers = {
      onclick: (/** @type {{target: Element}} */ { target }) => this.#clicked(target.closest(".lit, .barred")),
      onpointerover: (/** @type {{target: Element}} */ { target }) => {
        const spot = target.closest(".lit");
        return spot && this.expect(offer?.choices.find(isAt(spot)));
      },
    };
    return drawing(panels, this.names, { seat, places, marks, pointed: this.pointed }, handlers);
  }

  /** @param {Element | null} spot */
  #clicked(spot) {
    const choices = this.sight.offer?.choices.filter(isAt(spot)) ?? [];
    const obstacles = this.sight.offer?.obstacles.filter(isAt(spot)) ?? [];
    if (choices.length === 1) return this.choose(choices[0]);
    this.popup = spot && !this.busy ? { choices, obstacles, spot: spot.getBoundingClientRect() } : undefined;
  }
}

/** @param {Element | null} spot @returns {(each: {target: Api.Target}) => boolean} */
const isAt = (spot) => (each) => each.target.place === spot?.getAttribute("data-target");
