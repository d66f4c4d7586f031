// The user's games and analyses. They are read from the page's copy and written behind, so no click waits for a file.

import { redraw, tell } from "../common/dom.js";
import { Refusal } from "../service/connect.js";
import { TAB } from "../service/tabs.js";
import { ask, library, look, tellOtherTabs } from "./host.js";
import { owe, settle } from "./unsent.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number | null} level null for a person, 0 for full strength
 * @property {number} [elo] a rating to play at, where the level is 0
 * @property {number} seconds for each turn at full strength
 *
 * @typedef {object} Game any further field is kept too
 * @property {string} id the name of its file
 * @property {"play" | "table" | "analyse"} kind
 * @property {string} record
 * @property {Api.ComponentsSource} components a shipped set's name, or the whole of an own set as `json`
 * @property {Seat[]} seats
 * @property {number} seed of its random draws
 * @property {string} summary the state of play
 * @property {Api.Turn[]} steps the turn in the making, one entry for each choice
 * @property {Record<number, string>} [announced] the turns that bots have shown at a real table, by their numbers
 * @property {string} [source] of an analysis: the record of the game in play that it was made from
 * @property {{path?: number[], turn: number}} [place] in an analysis, by the indexes of the variations that lead there
 * @property {string} [declined] the fingerprint of a corrected box that it is not to go on with
 * @property {number} saved when it last changed, which also tells one version of it from another
 *
 * @typedef {{game: Game, writer: string, revision: string}} Save
 * @import { Entry } from "./host.js"
 */

/** Where somebody is in a game. These are saved once the clicks pause, and tabs may overwrite them. */
const PASSING = ["steps", "place"];
const PAUSE_MS = 250;

/** The games that the host does not have as they are here. @type {Map<string, {timer?: number, lasting: boolean}>} */
const unsaved = new Map();

/** @returns {Game[]} the latest first */
export const savedGames = () =>
  [...library.entries.values()].map(({ game }) => game).sort((one, other) => other.saved - one.saved);

/** A copy. @param {string} id @returns {Game | undefined} */
export function savedGame(id) {
  const entry = library.entries.get(id);
  return entry && !entry.fault ? structuredClone(entry.game) : undefined;
}

/** Why there is no such game to open. @param {string} id */
export function absence(id) {
  if (library.deleted.some((game) => game.id === id)) return "That game was deleted. Its list can restore it.";
  return library.entries.get(id)?.fault || `There is no such game in ${library.folder}.`;
}

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {Pick<Game, "kind" | "record" | "components" | "seats" | "summary"> & Partial<Game>} fields @returns {Game} */
export function addGame(fields) {
  const id = fields.id ?? `${new Date().toLocaleDateString("sv")}-${fields.kind}-${randomSeed().toString(36)}`;
  const old = library.entries.get(id);
  const game = { seed: randomSeed(), steps: [], ...fields, id, saved: later(old?.game) };
  write({ revision: "", ...old, game }, true);
  return game;
}

/** Whether something else has changed a game since this copy was made. @param {Game} game */
export const isStale = (game) => (library.entries.get(game.id)?.game ?? game).saved !== game.saved;

/** Never overwrites what was saved elsewhere. @param {Game} game @param {Partial<Game>} changes */
export function updateGame(game, changes) {
  const entry = library.entries.get(game.id);
  if (!entry || entry.fault) throw new Refusal("not_found", absence(game.id));
  if (isStale(game)) throw new Refusal("aborted", "This game has moved on elsewhere, so that was not saved.");
  const differs = (/** @type {[string, unknown]} */ [key, value]) =>
    JSON.stringify(value) !== JSON.stringify(entry.game[/** @type {keyof Game} */ (key)]);
  const keys = Object.entries(changes).flatMap((pair) => (differs(pair) ? pair[0] : []));
  if (!keys.length) return;
  Object.assign(game, changes, { saved: later(game) });
  write(
    { ...entry, game },
    keys.some((key) => !PASSING.includes(key)),
  );
}

/** @param {Game | undefined} before */
const later = (before) => Math.max(Date.now(), (before?.saved ?? 0) + 1);

/** @param {Entry} entry @param {boolean} lasting */
function write(entry, lasting) {
  const { id } = entry.game;
  const waiting = unsaved.get(id);
  clearTimeout(waiting?.timer);
  library.entries.set(id, { ...entry, game: structuredClone(entry.game), ahead: Number.POSITIVE_INFINITY });
  owe("save_game", id, () => saveOf(id));
  const timer = setTimeout(() => send(id), lasting ? 0 : PAUSE_MS);
  unsaved.set(id, { timer, lasting: lasting || Boolean(waiting?.lasting) });
}

/** @param {string} id @returns {Save} */
function saveOf(id) {
  const { game, revision } = /** @type {Entry} */ (library.entries.get(id));
  return { game, revision, writer: TAB };
}

/** @param {string} id */
async function send(id) {
  const waiting = unsaved.get(id);
  clearTimeout(waiting?.timer);
  try {
    const { revision } = await ask("save_game", saveOf(id));
    const entry = library.entries.get(id);
    if (!entry || !unsaved.has(id)) return;
    if (revision) entry.revision = revision;
    if (unsaved.get(id) !== waiting) return; // a later save decides
    unsaved.delete(id);
    settle("save_game", id);
    entry.ahead = library.looks;
    if (revision) return tellOtherTabs("save_game");
    entry.stamp = "";
    if (waiting?.lasting) tell("This game has changed elsewhere, so your last step was not saved.", true);
    await look();
  } catch (error) {
    tell(`The game is not saved. Download it, to be safe.\n${/** @type {Error} */ (error).message}`, true);
  }
}

/** @param {string} id */
export async function deleteGame(id) {
  if (unsaved.has(id)) await send(id);
  await ask("delete_game", { id });
  unsaved.delete(id);
  settle("save_game", id);
  library.entries.delete(id);
  redraw();
  tellOtherTabs("delete_game");
  await look();
}
