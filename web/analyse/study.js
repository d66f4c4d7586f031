// A game under analysis: its branches, the place in them, and the search of that place.

import { Board, placesOfTurn } from "../board/board.js";
import { Latest } from "../common/controls.js";
import { redraw } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { addGame, isStale, savedGame, updateGame } from "../library/games.js";
import { open } from "../play/saved.js";
import { BOT, namesOf } from "../play/seats.js";
import { call, pause, stream } from "../service/connect.js";

/** @import { Game } from "../library/games.js" */

export const MAIN_LINE = -1;
const FIRST_LOOK_MS = 10_000;
const SETTLE_MS = 120; // stepping quickly through a game starts no searches
const SNAPSHOT_MS = 400;

/** A game in play is analysed in a copy, which keeps its branches from one visit to the next. @param {Game} game */
export function studyOf(game) {
  if (game.kind === "analyse") return game;
  const { record, components, seats, summary, seed } = game;
  const id = `${game.id}-analysis`;
  const kept = savedGame(id);
  const place = kept?.record === record ? kept.place : undefined;
  return addGame({ ...kept, id, kind: "analyse", record, components, seats, summary, seed, place });
}

export class Study {
  /** The line that is shown. @type {Api.ReadRecordResponse | undefined} */
  line;
  /** @type {Api.Score | undefined} */
  score;
  /** @type {Api.AnalyzeResponse | undefined} */
  analysis;
  branch = MAIN_LINE;
  /** The number of the last turn played. */
  turn = 0;
  /** @type {boolean} */
  live = recall("live") ?? true;
  /** Whether the search's results are in sight. */
  wanted = true;
  #moving = new Latest();
  #searching = new Latest();
  /** @type {Map<string, Api.ReadRecordResponse>} */
  #lines = new Map();
  /** By record and turn. @type {Map<string, Promise<Api.GetPositionResponse>[]>} */
  #positions = new Map();

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.board = new Board(game.components, namesOf(game.seats));
  }

  get branches() {
    return this.game.branches ?? [];
  }

  get first() {
    return this.line?.turns_before ?? 0;
  }

  get last() {
    return this.first + (this.line?.turns.length ?? 0);
  }

  /** The turn that the line plays from here. */
  get next() {
    return this.line?.turns[this.turn - this.first];
  }

  get record() {
    return this.branches[this.branch]?.record ?? this.game.record;
  }

  async load() {
    if (!this.game.branches) {
      const { record, components } = this.game;
      const branches = [];
      for (const [variation, { after_turn, first }] of (await this.#read(record)).variations.entries()) {
        const branch = await call("RulesService/ReadRecord", { record, components, variation });
        branches.push({ record: branch.record, from: after_turn, label: first });
      }
      updateGame(this.game, { branches });
    }
    const { branch, turn } = this.game.place ?? { branch: MAIN_LINE, turn: Number.POSITIVE_INFINITY };
    return this.go(turn, branch);
  }

  /** Another tab's branches are taken over, and its place is not. */
  followOtherTabs() {
    if (!isStale(this.game)) return undefined;
    const shown = this.record;
    Object.assign(this.game, savedGame(this.game.id));
    return this.record === shown ? undefined : this.go(this.turn);
  }

  close() {
    this.#moving.stop();
    this.#searching.stop();
    this.board.hold();
  }

  /** @param {number} turn */
  async go(turn, branch = this.branch) {
    this.close();
    const signal = this.#moving.start();
    this.branch = branch in this.branches ? branch : MAIN_LINE;
    const { components } = this.game;
    const line = await this.#read(this.record);
    signal.throwIfAborted();
    this.line = line;
    this.turn = Math.max(this.first, Math.min(this.last, turn));
    this.analysis = undefined;
    const played = this.line.turns[this.turn - this.first - 1];
    const [{ position, status, score }, before] = await Promise.all([
      this.#after(this.turn),
      played && this.#after(this.turn - 1),
    ]);
    signal.throwIfAborted();
    const request = played && { position: before.position, components, turn: played.turn };
    const preview = request && (await call("RulesService/PreviewTurn", request, signal));
    const marks = preview && { seat: played.seat, places: placesOfTurn(preview.targets) };
    this.score = score;
    await this.board.show({ position, status, open: true, marks });
    updateGame(this.game, { place: { branch: this.branch, turn: this.turn } });
    await pause(SETTLE_MS, signal);
    const neighbours = [this.turn + 1, this.turn - 2].filter((each) => each >= this.first && each <= this.last);
    await Promise.all([this.search(), ...neighbours.map((each) => this.#after(each))]);
  }

  #read = async (/** @type {string} */ record) => {
    const { components } = this.game;
    const line = this.#lines.get(record) ?? (await call("RulesService/ReadRecord", { record, components }));
    this.#lines.set(record, line);
    return line;
  };

  /** The game after a turn. Replaying it is the slow part of a step, so it is kept, and asked for ahead.
   * @param {number} after_turn */
  #after(after_turn) {
    const { record } = this;
    const known = this.#positions.get(record) ?? [];
    this.#positions.set(record, known);
    known[after_turn] ??= call("RulesService/GetPosition", { record, components: this.game.components, after_turn });
    return known[after_turn];
  }

  /** Follows the line if it has this turn, and branches off otherwise. @param {Api.Turn} [turn] none for a due draw */
  async play(turn) {
    if (this.board.busy) return;
    const { components, seed } = this.game;
    const request = { record: this.record, components, after_turn: this.turn, turn, seed };
    const signal = this.#moving.start();
    const { record, notation, position } = await call("RulesService/ApplyTurn", request, signal);
    if (notation === this.next?.notation) return this.go(this.turn + 1);
    const branches = [...this.branches];
    const notations = (/** @type {Api.ReadRecordResponse} */ { turns }) => turns.map((each) => `${each.notation}\n`);
    const [played, ...others] = await Promise.all([record, ...branches.map((each) => each.record)].map(this.#read));
    signal.throwIfAborted();
    let branch = others.findIndex(
      (other) => notation && notations(other).join("").startsWith(notations(played).join("")),
    );
    if (branch < 0 && this.branch !== MAIN_LINE && !this.next) {
      branch = this.branch;
      branches[branch] = { ...branches[branch], record };
    } else if (branch < 0) {
      branch = branches.push({ record, from: this.turn, label: notation || "a draw" }) - 1;
    }
    updateGame(this.game, { branches });
    await this.go(position.turns_played, branch);
  }

  async deleteBranch() {
    const { from } = this.branches[this.branch];
    updateGame(this.game, { branches: this.branches.toSpliced(this.branch, 1) });
    await this.go(from, MAIN_LINE);
  }

  /** @param {boolean} live */
  setLive(live) {
    keep("live", live);
    Object.assign(this, { live, analysis: undefined });
    return this.search();
  }

  async search(time_ms = FIRST_LOOK_MS) {
    const signal = this.#searching.start();
    const { scene, sight, components, busy } = this.board;
    if (!this.live || !this.wanted || busy || !sight.offer) return;
    const request = { position: scene?.position, components, budget: { time_ms }, interval_ms: SNAPSHOT_MS };
    await stream(
      "AdvisorService/Analyze",
      () => request,
      (analysis) => {
        this.analysis = analysis;
        redraw();
      },
      signal,
    );
  }

  /** Starts a game from here, in which the user has the seat to move and bots have the others. */
  async playFromHere() {
    const { components, seed } = this.game;
    const request = { record: this.record, components, after_turn: this.turn };
    const { record, position, status } = await call("RulesService/ReadRecord", request);
    const seats = this.game.seats.map((seat, index) => {
      if (index === position.seat_to_move) return { ...seat, level: null, elo: undefined };
      return seat.level === null ? BOT : seat;
    });
    open(addGame({ kind: "play", record, components, seats, seed, summary: status.text }));
  }
}
