// A position on the board, and the turn that is being made in it. Every choice and every picture is the service's.

import { Latest } from "../common/controls.js";
import { redraw } from "../common/dom.js";
import { prices, word } from "../common/words.js";
import { call, pause } from "../service/connect.js";
import { columnOf, holds, spotOf } from "./drawing.js";
import { expectMoves } from "./motion.js";
import { drawBoard } from "./pictures.js";
import { reveal, Stage } from "./stage.js";

/** @import { Light } from "./drawing.js" */

/**
 * @typedef {object} Scene
 * @property {Api.Position} position
 * @property {Api.Status} status
 * @property {boolean} open whether the user makes the turn
 * @property {Api.Turn[]} [steps] the turn so far, one entry for each choice
 * @property {{seat: number, places: string[]}} [marks] of the turn before
 *
 * @typedef {object} Sight what the service said about a scene
 * @property {import("./pictures.js").Picture[]} pictures
 * @property {{position: Api.Position, status: Api.Status, score?: Api.Score}} [table] with the turn so far
 * @property {Api.ListChoicesResponse} [offer]
 * @property {Api.PreviewTurnResponse} [preview]
 *
 * @typedef {object} Popup what a click on a place has opened
 * @property {DOMRect} spot
 * @property {string} title what the place is
 * @property {Api.Choice[]} made the choices that the click has settled
 * @property {Api.Choice[][]} routes the ways on from those
 * @property {Api.Obstacle[]} obstacles why there are none
 */

const REST_MS = 20; // a pointer that only passes over a place asks nothing
const BEGINS_A_TURN = /^(worker|track|factory|spare_machines|region|contract|city_slot|reward)\b/;

/** Where a turn that has been made shows: its worker is gone, and its track has moved. @param {Api.Target[]} targets */
export const placesOfTurn = (targets) =>
  targets.filter((target) => !target.worker).map((target) => target.place.replace(/^(track \w+) \d+$/, "$1 0"));

export class Board {
  /** @type {Scene | undefined} */
  scene;
  /** @type {Sight} */
  sight = { pictures: [] };
  /** What is shown while the pointer rests on a suggestion. @type {Sight | undefined} */
  glimpsed;
  /** @type {Api.Rule[]} */
  rules = [];
  /** @type {Popup | undefined} */
  popup;
  stage = new Stage();
  /** Whether each new turn brings the actions to the front. */
  leads = true;
  busy = true;
  /** The place of the choice that the pointer rests on. */
  pointed = "";
  /** @type {{turn: Api.Turn, sight: Promise<Sight>} | undefined} */
  #ahead;
  #expecting = new Latest();
  #loading = new Latest();
  #glimpsing = new Latest();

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

  get seat() {
    return this.scene?.position.seat_to_move ?? 0;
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
      expectMoves((this.glimpsed ?? this.sight).pictures, sight.pictures);
      const wasBegun = this.steps.length > 0 && this.scene?.position === scene.position;
      Object.assign(this, { scene, sight, rules, pointed: "", glimpsed: undefined });
      this.#follow(wasBegun);
    } finally {
      if (!signal.aborted) this.busy = false;
      redraw();
    }
  }

  /** Brings into view where the turn goes on, or where it ended. @param {boolean} wasBegun */
  #follow(wasBegun) {
    const { offer, preview, pictures } = this.sight;
    if (offer || preview) this.stage.turnTo(this.seat);
    if (!preview && !(offer && (this.leads || wasBegun))) return;
    const next = offer?.choices.find(({ target }) => !offer.complete && word(target.kind) !== "track");
    const place = (next ?? (offer?.complete ? undefined : offer?.choices[0]))?.target.place;
    const spot = { seat: this.seat, place: place ?? placesOfTurn(preview?.targets ?? []).at(-1) ?? "" };
    const picture = pictures.find((each) => holds(each, spot));
    if (picture) this.stage.show(columnOf(picture.name));
    reveal(`[data-target="${spot.place}"]`);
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
    if (this.busy) return;
    this.#ahead = { turn: choice.turn, sight: this.#look({ ...scene, steps: [choice.turn] }, signal) };
    await this.#ahead.sight;
  }

  /** @param {Scene} scene @param {AbortSignal} signal @returns {Promise<Sight>} */
  async #look({ position, open, steps }, signal) {
    const request = {
      position,
      components: this.components,
      turn: steps?.at(-1),
      with_table: true,
      with_choices: open,
    };
    const { pictures, choices, preview, standing } = await drawBoard(request, signal);
    return { pictures, offer: choices, preview, table: preview ?? standing };
  }

  async showAgain() {
    if (this.scene && !this.busy) await this.show(this.scene);
  }

  /** @param {Api.Turn[]} steps */
  async setSteps(steps) {
    if (this.busy || !this.scene?.open) return;
    this.stepped(steps);
    await this.show({ ...this.scene, steps });
  }

  /** @param {Api.Choice[]} choices one after the other */
  choose(...choices) {
    return this.setSteps([...this.steps, ...choices.map(({ turn }) => turn)]);
  }

  takeBack() {
    return this.turn && this.setSteps(this.steps.slice(0, -1));
  }

  /** Shows the table after a turn, until `endGlimpse`. @param {Api.Turn} turn */
  async glimpse(turn) {
    if (this.busy || !this.scene) return;
    const signal = this.#glimpsing.start();
    this.glimpsed = await this.#look({ ...this.scene, open: false, steps: [turn] }, signal);
  }

  endGlimpse() {
    this.#glimpsing.stop();
    this.glimpsed = undefined;
  }

  /** Takes no more clicks until the next scene. */
  hold() {
    this.busy = true;
    this.#loading.stop();
    this.#expecting.stop();
    this.#ahead = this.popup = undefined;
    this.#glimpsing.stop();
  }

  /** @returns {Light[]} */
  get lights() {
    const { seat } = this;
    const { offer, preview } = this.glimpsed ?? this.sight;
    const marks = preview ? { seat, places: placesOfTurn(preview.targets) } : this.scene?.marks;
    /** @type {Map<string, Light>} */
    const offered = new Map();
    for (const { target } of offer?.obstacles ?? [])
      offered.set(target.place, { place: target.place, seat, kind: "barred" });
    for (const { target, cost } of offer?.choices.toReversed() ?? []) {
      offered.set(target.place, { place: target.place, seat, kind: "lit", price: prices(cost) });
    }
    return [
      ...offered.values(),
      ...(marks?.places ?? []).map((place) => /** @type {Light} */ ({ place, seat: marks?.seat, kind: "marked" })),
      { place: this.pointed, seat, kind: "pointed" },
    ];
  }

  /** @param {Event} event */
  pointedAt(event) {
    const spot = spotOf(event);
    const isLit = spot?.element.classList.contains("lit");
    return isLit && this.expect(this.sight.offer?.choices.find(({ target }) => target.place === spot?.place));
  }

  /** @param {Event} event */
  async clicked(event) {
    const spot = spotOf(event);
    this.popup = undefined;
    if (!spot || this.busy) return;
    const { place, title, element } = spot;
    const offer = (spot.seat ?? this.seat) === this.seat ? this.sight.offer : undefined;
    const isHere = (/** @type {{target: Api.Target}} */ { target }) => target.place === place;
    let routes = offer?.choices.filter(isHere).map((choice) => [choice]) ?? [];
    let obstacles = offer?.obstacles.filter(isHere) ?? [];
    const box = element.getBoundingClientRect();
    // Before the action, a step on a track may be an upgrade, and may be bought.
    const isEarly = offer?.choices.some(({ target }) => /^(action|worker)$/.test(word(target.kind)));
    if (isEarly && BEGINS_A_TURN.test(place) && (!routes.length || place.startsWith("track"))) {
      const found = await this.#waysTo(place);
      [routes, obstacles] = [found.routes.map(({ choices }) => choices), found.obstacles];
    }
    await this.goAlong({ spot: box, title, made: [], routes, obstacles: routes.length ? [] : obstacles });
  }

  /** @param {string} toward */
  async #waysTo(toward) {
    const request = { position: this.scene?.position, components: this.components, partial_turn: this.turn, toward };
    const signal = this.#loading.start();
    this.busy = true;
    try {
      return await call("RulesService/ListChoices", request, signal);
    } finally {
      if (!signal.aborted) this.busy = false;
    }
  }

  /** Makes the choices that all routes share, and asks where they part. @param {Popup} popup */
  goAlong(popup) {
    let { made, routes } = popup;
    while (routes[0]?.length && routes.every(([first]) => first.notation === routes[0][0].notation)) {
      made = [...made, routes[0][0]];
      routes = routes.map((route) => route.slice(1));
    }
    if (routes[0]?.length === 0) return this.choose(...made);
    this.popup = routes.length || popup.obstacles.length || popup.title ? { ...popup, made, routes } : undefined;
  }
}
