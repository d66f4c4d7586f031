// A game under analysis: its tree of lines, the place in it, and how the game stands at each turn.

import { Board, placesOfTurn } from "../board/board.js";
import { Latest } from "../common/controls.js";
import { attempt } from "../common/dom.js";
import { named } from "../common/words.js";
import { addGame, isStale, savedGame, updateGame } from "../library/games.js";
import { open } from "../play/saved.js";
import { BOT, isBot, namesOf, PERSON } from "../play/seats.js";
import { call, pause } from "../service/connect.js";
import { allLines, lastOf, ownerOf, treeOf, turnOf, waysOn } from "./lines.js";
import { LiveSearch } from "./search.js";

/** @import { Game } from "../library/games.js" */
/** @import { Line } from "./lines.js" */

const SETTLE_MS = 120; // stepping quickly through a game starts no searches
const USUAL_RIVAL = 1200;

/** A game in play is analysed in a copy, which keeps its variations from one visit to the next. @param {Game} game */
function copyOf(game) {
  const { record, components, seats, summary, seed } = game;
  for (let number = 1; ; number += 1) {
    const id = `${game.id}-analysis${number > 1 ? `-${number}` : ""}`;
    const kept = savedGame(id);
    if (!kept) return addGame({ id, kind: "analyse", record, source: record, components, seats, summary, seed });
    if (JSON.stringify(kept.components) === JSON.stringify(components)) return kept;
  }
}

export class Study {
  /** @type {Api.ReadRecordResponse | undefined} */
  history;
  /** The game itself. @type {Line | undefined} */
  root;
  /** The line that is shown. @type {Line | undefined} */
  line;
  /** The number of the last turn played. */
  turn = 0;
  /** Of the game itself, from its start. @type {Api.Evaluation[]} */
  evaluations = [];
  /** Of the place that is shown. @type {Api.Evaluation | undefined} */
  evaluation;
  #played;
  #moving = new Latest();
  #evaluating = new Latest();
  /** By line and turn. @type {WeakMap<Line, Promise<Api.GetPositionResponse>[]>} */
  #positions = new WeakMap();

  /** @param {Game} game @param {() => unknown} replaced the game's own turns may have changed */
  constructor(game, replaced) {
    this.#played = game.kind === "analyse" ? undefined : game;
    this.game = this.#played ? copyOf(game) : game;
    this.replaced = replaced;
    this.board = new Board(game.components, namesOf(game.seats));
    this.board.leads = false;
    this.search = new LiveSearch(this.board);
  }

  get first() {
    return this.root?.from ?? 0;
  }

  get last() {
    return this.line ? lastOf(this.line) : 0;
  }

  get isOnTheGame() {
    return this.line === this.root;
  }

  /** The turn that led here. */
  get played() {
    return this.line && turnOf(this.line, this.turn);
  }

  async load() {
    if (this.#played && this.#played.record !== this.game.source) await this.#catchUp(this.#played);
    const root = await this.#read();
    const { path = [], turn = Number.POSITIVE_INFINITY } = this.game.place ?? {};
    attempt(() => this.replaced());
    await Promise.all([this.go(turn, lineAt(root, path)), this.#evaluate()]);
  }

  /** The game has been played on. What was tried in the copy goes along. @param {Game} played */
  async #catchUp({ record, seats, summary }) {
    let merged = record;
    for (const line of allLines(await this.#read()).slice(1)) {
      merged = await this.#edited(merged, { add_line: line.record });
    }
    updateGame(this.game, { record: merged, source: record, seats, summary, place: undefined });
  }

  async #read() {
    const { record, components } = this.game;
    this.history = await call("RulesService/ReadRecord", { record, components, whole_variations: true });
    this.root = treeOf(this.history);
    return this.root;
  }

  /** @param {string} record @param {{add_line?: string, remove_line?: string}} edit */
  async #edited(record, edit) {
    return (await call("RulesService/CorrectRecord", { record, components: this.game.components, ...edit })).record;
  }

  async #evaluate() {
    const { record, components } = this.game;
    const request = { record, components, every_turn: true };
    this.evaluations = (await call("AdvisorService/Evaluate", request, this.#evaluating.start())).evaluations;
  }

  /** Another tab's variations are taken over, and its place is not. */
  async followOtherTabs() {
    if (!isStale(this.game)) return;
    const { record } = this.game;
    Object.assign(this.game, savedGame(this.game.id), { place: { path: this.line?.path, turn: this.turn } });
    if (this.game.record !== record) await this.load();
  }

  close() {
    this.#leave();
    this.#evaluating.stop();
  }

  #leave() {
    this.search.stop();
    this.board.hold();
    return this.#moving.start();
  }

  /** @param {number} turn */
  async go(turn, along = this.line) {
    if (!along) return;
    const signal = this.#leave();
    const number = Math.max(this.first, Math.min(lastOf(along), turn));
    const line = ownerOf(along, number);
    Object.assign(this, { line, turn: number });
    const { components } = this.game;
    const { played } = this;
    const [{ position, status }, before] = await Promise.all([
      this.#after(line, number),
      played && this.#after(line, number - 1),
    ]);
    signal.throwIfAborted();
    const request = played && { position: before?.position, components, turn: played.turn };
    const preview = request && (await call("RulesService/PreviewTurn", request, signal));
    const marks = preview && { seat: played.seat, places: placesOfTurn(preview.targets) };
    await this.board.show({ position, status, open: true, marks });
    if (status.finished && this.board.stage.front !== "more") this.board.stage.show("score");
    updateGame(this.game, { place: { path: line.path, turn: number } });
    attempt(() => this.#settle(line, position, signal));
  }

  /** @param {Line} line @param {Api.Position} position @param {AbortSignal} signal */
  async #settle(line, position, signal) {
    const known = this.isOnTheGame ? this.evaluations[this.turn - this.first] : undefined;
    this.evaluation = known ?? this.evaluation;
    await pause(SETTLE_MS, signal);
    const neighbours = [this.turn + 1, this.turn - 2].filter((each) => each >= this.first && each <= this.last);
    attempt(() => Promise.all([this.search.start(), ...neighbours.map((each) => this.#after(line, each))]));
    const request = { position, components: this.game.components };
    this.evaluation = known ?? (await call("AdvisorService/Evaluate", request, signal)).evaluations[0];
  }

  /** The game after a turn. Replaying it is the slow part of a step, so it is kept, and asked for ahead.
   * @param {Line} line @param {number} after_turn */
  #after(line, after_turn) {
    const known = this.#positions.get(line) ?? [];
    this.#positions.set(line, known);
    const request = { record: line.record, components: this.game.components, after_turn };
    known[after_turn] ??= call("RulesService/GetPosition", request);
    return known[after_turn];
  }

  /** Follows a line that has this turn, or writes it into the record. @param {Api.Turn} [turn] none for a due draw */
  async play(turn, after_turn = this.turn) {
    if (!this.line || (this.board.busy && after_turn === this.turn)) return;
    const from = ownerOf(this.line, after_turn);
    const { components, seed } = this.game;
    const signal = this.#leave();
    try {
      const request = { record: from.record, components, after_turn, turn, seed };
      const { record, notation, position } = await call("RulesService/ApplyTurn", request, signal);
      /** @param {Line} line */
      const wayOn = (line) =>
        waysOn(line, after_turn).find((each) => turnOf(each, after_turn + 1)?.notation === notation);
      let found = wayOn(from);
      if (!found) {
        updateGame(this.game, { record: await this.#edited(this.game.record, { add_line: record }) });
        const same = lineAt(await this.#read(), from.path);
        found = wayOn(same) ?? waysOn(same, after_turn).at(-1);
      }
      await this.go(position.turns_played, found);
    } catch (error) {
      if (!signal.aborted) attempt(() => this.go(this.turn));
      throw error;
    }
  }

  /** @param {Line} line */
  async remove({ record, from, path }) {
    updateGame(this.game, { record: await this.#edited(this.game.record, { remove_line: record }) });
    await this.go(from, lineAt(await this.#read(), path.slice(0, -1)));
  }

  /** Starts a game from here, in which the user has the seat to move and bots have the others. */
  async playFromHere() {
    const { components, seed } = this.game;
    const request = { record: this.line?.record, components, after_turn: this.turn };
    const { record, position, status } = await call("RulesService/ReadRecord", request);
    const seats = this.game.seats.map((seat, index) => {
      if (index === position.seat_to_move) return { ...PERSON, name: seat.name };
      return isBot(seat) ? seat : { ...BOT, elo: USUAL_RIVAL };
    });
    open(addGame({ kind: "play", record, components, seats, seed, summary: named(status.text, namesOf(seats)) }));
  }
}

/** As far along the path as the tree goes. @param {Line} root @param {number[]} path */
const lineAt = (root, path) => path.reduce((line, index) => line.children[index] ?? line, root);
