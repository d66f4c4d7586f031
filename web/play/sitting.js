// A game that is being played: its record, whose turn it is, and the bots.

import { Board, placesOfTurn } from "../board/board.js";
import { Latest } from "../common/controls.js";
import { attempt, redraw, tell } from "../common/dom.js";
import { recall } from "../common/preferences.js";
import { isStale, savedGame, updateGame } from "../library/games.js";
import { call, pause } from "../service/connect.js";
import { namesOf } from "./seats.js";

/** @import { Game } from "../library/games.js" */
/** @import { Scene } from "../board/board.js" */

export const USUAL_PACE_MS = 1200;
const HINTS = 3;
const HINT_MS = 1000;

export class Sitting {
  /** @type {Api.ReadRecordResponse | undefined} */
  history;
  /** @type {Api.Suggestion[] | "coming" | undefined} */
  hints;
  /** The latest scoring, until it is closed or a person plays on. @type {Api.Scoring | undefined} */
  scoring;
  /** @type {Api.Score | undefined} */
  finalScore;
  /** Whether the service refused a bot's search. */
  stalled = false;
  /** Whether the turn on the board is the game's next, and so worth keeping. */
  drafting = true;
  #work = new Latest();
  #hinting = new Latest();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.board = new Board(
      game.components,
      namesOf(game.seats),
      (steps) => this.drafting && updateGame(game, { steps }),
    );
  }

  /** At a real table the draws are typed in, and a bot's turn waits until somebody has moved its pieces. */
  get atTable() {
    return this.game.kind === "table";
  }

  /** The turn that Undo goes back to: at a table the last one, and otherwise the last of a person. */
  get undoable() {
    return this.history?.turns.findLast(({ seat }) => this.atTable || this.game.seats[seat].level === null);
  }

  /** Takes the game as it is stored. */
  async load() {
    const signal = this.#begin();
    const { record, components, seats } = Object.assign(this.game, savedGame(this.game.id));
    this.board.names = namesOf(seats);
    this.history = await call("RulesService/ReadRecord", { record, components }, signal);
    await this.#goOn(signal);
  }

  async followOtherTabs() {
    if (isStale(this.game)) await this.load();
  }

  close() {
    this.#begin();
  }

  /** @param {Api.Turn | undefined} turn @param {Api.Colour[] | "random"} [draw] */
  async play(turn, draw) {
    const signal = this.#begin();
    if (turn) this.scoring = undefined;
    await this.#orReload(async () => this.#goOn(signal, await this.#apply(turn, signal, draw)));
  }

  undo() {
    return this.undoable && this.#edit({ take_back_to: this.undoable.number - 1 });
  }

  redo() {
    return this.#edit({ redo: true });
  }

  /** @param {Api.Calls["RulesService/CorrectRecord"]["request"]} edit */
  async #edit(edit) {
    const { record, components } = this.game;
    const signal = this.#begin();
    await this.#orReload(async () => {
      const edited = await call("RulesService/CorrectRecord", { record, components, ...edit }, signal);
      this.keep(edited);
      tell(edited.reason && `This no longer fits, and stays taken back:\n${edited.reason}`);
      await this.load();
    });
  }

  /** @param {{record: string, status: Api.Status}} changed */
  keep({ record, status }) {
    updateGame(this.game, { record, summary: status.text, steps: [] });
    this.scoring = undefined;
  }

  /** @param {Game["seats"]} seats */
  async reseat(seats) {
    const { record, components } = this.game;
    const request = { record, components, names: seats.map(({ name }) => name) };
    const named = await call("RulesService/CorrectRecord", request, this.#begin());
    updateGame(this.game, { seats, record: named.record });
    await this.load();
  }

  async askForHints() {
    const { scene, turn, components, sight } = this.board;
    this.hints = "coming";
    const request = {
      position: scene?.position,
      components,
      partial_turn: sight.offer?.complete ? undefined : turn,
      budget: { time_ms: HINT_MS },
      max_suggestions: HINTS,
    };
    try {
      this.hints = (await call("AdvisorService/Suggest", request, this.#hinting.start())).suggestions;
    } finally {
      if (this.hints === "coming") this.hints = undefined;
    }
  }

  #begin() {
    this.board.hold();
    this.#hinting.stop();
    this.hints = undefined;
    this.stalled = false;
    return this.#work.start();
  }

  /** After a refusal the board goes back to what is stored. @param {() => Promise<void>} change */
  async #orReload(change) {
    try {
      await change();
    } catch (error) {
      if (/** @type {Error} */ (error).name !== "AbortError" && !this.stalled) attempt(() => this.load());
      throw error;
    }
  }

  get #known() {
    return /** @type {Api.ReadRecordResponse} */ (this.history);
  }

  /** Shows the table, and lets bots and chance act until a person must.
   * @param {AbortSignal} signal @param {Scene["marks"]} [marks] */
  async #goOn(signal, marks) {
    for (;;) {
      const { position, status } = this.#known;
      const { components, seats, steps } = this.game;
      const waits = status.finished || status.workers_to_draw > 0;
      const bot = !waits && seats[position.seat_to_move].level !== null && !steps.length;
      const ended = status.finished && (await call("RulesService/GetPosition", { position, components }, signal));
      this.finalScore = ended ? ended.score : undefined;
      await this.board.show({ position, status, open: !bot, steps, marks });
      if (status.workers_to_draw && !this.atTable) marks = await this.#apply(undefined, signal);
      else if (!bot) return;
      else if (this.atTable) updateGame(this.game, { steps: [await this.#think(signal, 0)] });
      else marks = await this.#apply(await this.#think(signal, recall("pace") ?? USUAL_PACE_MS), signal);
    }
  }

  /** @param {AbortSignal} signal @param {number} atLeastMs so that the turn before it can be followed */
  async #think(signal, atLeastMs) {
    const { position } = this.#known;
    const { level, elo, seconds } = this.game.seats[position.seat_to_move];
    const request = {
      position,
      components: this.game.components,
      max_suggestions: 1,
      omit_explanations: true,
      ...(level ? { level } : elo ? { elo } : { budget: { time_ms: 1000 * seconds } }),
    };
    try {
      const [advice] = await Promise.all([call("AdvisorService/Suggest", request, signal), pause(atLeastMs, signal)]);
      return advice.suggestions[0].turn;
    } catch (error) {
      this.stalled ||= !signal.aborted;
      throw error;
    }
  }

  /** @param {Api.Turn | undefined} turn @param {AbortSignal} signal @param {Api.Colour[] | "random"} [draw] */
  async #apply(turn, signal, draw = this.atTable ? undefined : "random") {
    const history = this.#known;
    const { record, components, seed } = this.game;
    const { position } = history;
    const chance = draw === "random" ? { seed } : draw ? { draw: { workers: draw } } : { leave_draw_due: true };
    const [after, preview] = await Promise.all([
      call("RulesService/ApplyTurn", { record, components, turn, ...chance }, signal),
      turn && call("RulesService/PreviewTurn", { position, components, turn }, signal),
    ]);
    updateGame(this.game, { record: after.record, summary: after.status.text, steps: [] });
    const [seat, number] = [position.seat_to_move, after.position.turns_played];
    if (turn) history.turns.push({ ...after, turn, seat, number, comment: "" });
    else history.turns.at(-1)?.events.push(...after.events);
    Object.assign(history, { position: after.position, status: after.status, taken_back: after.taken_back });
    this.scoring = after.events.find((event) => event.scoring)?.scoring ?? this.scoring;
    redraw();
    return preview && { seat, places: placesOfTurn(preview.targets) };
  }
}
