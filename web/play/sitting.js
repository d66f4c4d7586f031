// A game that is being played: its record, whose turn it is, and the bots.

import { Board, placesOfTurn } from "../board/board.js";
import { misfits } from "../board/log.js";
import { Latest } from "../common/controls.js";
import { attempt, redraw, tell } from "../common/dom.js";
import { recall } from "../common/preferences.js";
import { named } from "../common/words.js";
import { isStale, savedGame, updateGame } from "../library/games.js";
import { call, pause, Refusal } from "../service/connect.js";
import { isBot, namesOf } from "./seats.js";

/** @import { Game } from "../library/games.js" */
/** @import { Scene } from "../board/board.js" */
/** @typedef {Api.Calls["RulesService/CorrectRecord"]["request"]} Edit */

export const USUAL_PACE_MS = 1200;
const PACES_FOR_A_SCORING = 5;
const HINTS = 3;
const HINT_MS = 1000;

export class Sitting {
  /** @type {Api.ReadRecordResponse | undefined} */
  history;
  /** @type {Api.Suggestion[] | "coming" | undefined} */
  hints;
  /** The latest scoring, until it is closed or a person plays on. @type {Api.Scoring | undefined} */
  scoring;
  /** Whether the service refused a bot's search. */
  stalled = false;
  /** Whether the turn on the board is the game's next, and so worth keeping. */
  drafting = true;
  #work = new Latest();
  #hinting = new Latest();
  #watched = () => {};

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.board = new Board(game.components, namesOf(game.seats), (steps) => {
      this.closeHints();
      this.scoring = undefined;
      if (this.drafting) updateGame(game, { steps });
    });
    const person = game.seats.findIndex((seat) => !isBot(seat));
    this.board.stage.turnTo(Math.max(0, person));
  }

  /** At a real table the draws are typed in, and a bot's turn waits until somebody has moved its pieces. */
  get atTable() {
    return this.game.kind === "table";
  }

  /** What Undo does to the record: at a table it takes back the last entry, and otherwise a person's last turn.
   * @returns {Edit | undefined} */
  get #undoing() {
    const { turns, corrections } = this.#known;
    if (this.atTable) return turns.length + corrections.length ? { take_back_moves: 1 } : undefined;
    const last = turns.findLast(({ seat }) => !isBot(this.game.seats[seat]));
    return last && { take_back_to: last.number - 1 };
  }

  get #isBegun() {
    return Boolean(this.board.scene?.open && this.board.turn);
  }

  get canUndo() {
    return this.#isBegun || Boolean(this.#undoing);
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

  /** In the middle of a turn, it takes back only that. */
  undo() {
    if (this.#isBegun) return this.board.setSteps([]);
    const edit = this.#undoing;
    return edit && this.#edit((signal) => this.#corrected(this.game.record, edit, signal));
  }

  /** Enters again what one Undo took back. */
  redo() {
    const { taken_back, position } = this.#known;
    return this.#edit(async (signal) => {
      const all = await this.#corrected(this.game.record, { redo: true }, signal);
      const { record } = all;
      const now = await call("RulesService/ReadRecord", { record, components: this.game.components }, signal);
      const beyond = taken_back.length - now.taken_back.length - 1;
      const later = now.turns.find(
        ({ number, seat }) => number > position.turns_played + 1 && !isBot(this.game.seats[seat]),
      );
      if (this.atTable && beyond > 0) return this.#corrected(record, { take_back_moves: beyond }, signal);
      if (!this.atTable && later) return this.#corrected(record, { take_back_to: later.number - 1 }, signal);
      return all;
    });
  }

  /** @param {string} record @param {Edit} edit @param {AbortSignal} signal */
  #corrected(record, edit, signal) {
    return call("RulesService/CorrectRecord", { record, components: this.game.components, ...edit }, signal);
  }

  /** @param {(signal: AbortSignal) => Promise<Api.CorrectRecordResponse>} edit */
  async #edit(edit) {
    const signal = this.#begin();
    await this.#orReload(async () => {
      const edited = await edit(signal);
      this.keep(edited);
      tell(edited.reason && `This no longer fits, and stays taken back:\n${misfits(edited.reason, this.board.names)}`);
      await this.load();
    });
  }

  /** @param {{record: string, status: Api.Status}} changed */
  keep({ record, status }) {
    updateGame(this.game, { record, summary: named(status.text, this.board.names), steps: [] });
    this.scoring = undefined;
  }

  /** @param {Game["seats"]} seats */
  async reseat(seats) {
    const signal = this.#begin();
    await this.#orReload(async () => {
      const { record } = await this.#corrected(this.game.record, { names: seats.map(({ name }) => name) }, signal);
      updateGame(this.game, { seats, record });
      await this.load();
    });
  }

  async askForHints() {
    const { scene, turn, components, sight, names } = this.board;
    this.hints = "coming";
    const request = {
      position: scene?.position,
      components,
      names,
      partial_turn: sight.offer?.complete ? undefined : turn,
      budget: { time_ms: HINT_MS },
      max_suggestions: HINTS,
    };
    const signal = this.#hinting.start();
    try {
      this.hints = (await call("AdvisorService/Suggest", request, signal)).suggestions;
    } finally {
      if (this.hints === "coming" && !signal.aborted) this.hints = undefined;
    }
  }

  closeHints() {
    this.#hinting.stop();
    this.hints = undefined;
    this.board.endGlimpse();
  }

  closeScoring() {
    this.scoring = undefined;
    this.board.stage.show("supply");
    this.#watched();
  }

  #begin() {
    this.board.hold();
    this.closeHints();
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
    const { board } = this;
    for (;;) {
      const { position, status } = this.#known;
      const waits = status.finished || status.workers_to_draw > 0;
      const bot = !waits && isBot(this.game.seats[position.seat_to_move]);
      if (bot && this.game.steps.length) updateGame(this.game, { steps: [] });
      await board.show({ position, status, open: !bot, steps: this.game.steps, marks });
      if (this.scoring) board.stage.show("map");
      if (status.finished) board.stage.show("score");
      if (status.workers_to_draw && !this.atTable) marks = await this.#apply(undefined, signal);
      else if (!bot) return;
      else if (this.atTable)
        return board.show({ position, status, open: false, steps: [await this.#announce(signal)] });
      else {
        const [{ turn }] = await Promise.all([this.#think(signal), this.#linger(signal)]);
        this.scoring = this.#pace ? undefined : this.scoring;
        marks = await this.#apply(turn, signal);
      }
    }
  }

  /** @returns {number} */
  get #pace() {
    return recall("pace") ?? USUAL_PACE_MS;
  }

  /** So that the turn before can be followed. @param {AbortSignal} signal */
  #linger(signal) {
    const closed = new Promise((resume) => {
      this.#watched = () => resume(undefined);
    });
    return Promise.race([closed, pause(this.#pace * (this.scoring ? PACES_FOR_A_SCORING : 1), signal)]);
  }

  /** Its pieces may have been moved already, so a turn that has been shown stands for as long as it is legal.
   * @param {AbortSignal} signal */
  async #announce(signal) {
    const { position } = this.#known;
    const { components, announced = {} } = this.game;
    const number = position.turns_played + 1;
    if (announced[number]) {
      try {
        const request = { position, components, turn: { notation: announced[number] } };
        const { turn, complete } = await call("RulesService/PreviewTurn", request, signal);
        if (complete) return turn;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
      }
      tell(`The bot had announced "${announced[number]}". That is no longer possible, so it has chosen again.`);
    }
    const { turn, notation } = await this.#think(signal);
    updateGame(this.game, { announced: { ...announced, [number]: notation } });
    return turn;
  }

  /** @param {AbortSignal} signal */
  async #think(signal) {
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
      return (await call("AdvisorService/Suggest", request, signal)).suggestions[0];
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
    updateGame(this.game, { record: after.record, summary: named(after.status.text, this.board.names), steps: [] });
    const [seat, number] = [position.seat_to_move, after.position.turns_played];
    if (turn) history.turns.push({ ...after, turn, seat, number, comment: "" });
    else history.turns.at(-1)?.events.push(...after.events);
    Object.assign(history, { position: after.position, status: after.status, taken_back: after.taken_back });
    this.scoring = after.events.find((event) => event.scoring)?.scoring ?? this.scoring;
    redraw();
    return preview && { seat, places: placesOfTurn(preview.targets) };
  }
}
