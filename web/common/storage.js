// What the browser keeps. Each item carries its format, and one of a later format is left alone.

import { Refusal } from "../service/connect.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {number | null} level null for a person, 0 for full strength
 * @property {number} [elo] a rating to play at, where the level is 0
 * @property {number} seconds for each turn at full strength
 *
 * @typedef {object} Game
 * @property {string} id
 * @property {"play" | "table" | "analyse"} kind
 * @property {string} record
 * @property {Api.ComponentsSource} components an own set is kept whole, so that later edits leave the game as it was
 * @property {Seat[]} seats
 * @property {number} seed of its random draws
 * @property {string} summary the state of play
 * @property {Api.Turn[]} steps the turn in the making, one entry for each choice
 * @property {{record: string, from: number, label: string}[]} [branches] of an analysis
 * @property {{branch: number, turn: number}} [place] in an analysis; branch -1 is the game itself
 * @property {number} saved when it last changed, which also tells one version of it from another
 *
 * @typedef {{name: string, fingerprint: string, json: string}} Box
 */

const FORMAT = 1;
const PREFIX = "nippon.";

/** @param {string} key @returns {any} */
export function recall(key, storage = localStorage) {
  try {
    const { format, value } = JSON.parse(storage.getItem(PREFIX + key) ?? "");
    return format === FORMAT ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value, storage = localStorage) {
  try {
    storage.setItem(PREFIX + key, JSON.stringify({ format: FORMAT, value }));
  } catch {
    throw new Refusal(
      "resource_exhausted",
      "This browser's storage is full. Download some old games, and delete them.",
    );
  }
}

/** @param {string} key */
export const forget = (key) => localStorage.removeItem(PREFIX + key);

/** @param {string} kind */
const all = (kind) =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(`${PREFIX}${kind}.`))
    .flatMap((key) => recall(key.slice(PREFIX.length)) ?? []);

/** @returns {Game[]} the latest first */
export const savedGames = () => all("game").sort((one, other) => other.saved - one.saved);

/** @returns {Box[]} */
export const savedBoxes = () => all("box").sort((one, other) => one.name.localeCompare(other.name));

/** @param {string} id @returns {Game | undefined} */
export const savedGame = (id) => recall(`game.${id}`);

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];

/** @param {Pick<Game, "kind" | "record" | "components" | "seats" | "summary"> & Partial<Game>} fields @returns {Game} */
export function addGame(fields) {
  const game = { id: randomSeed().toString(36), seed: randomSeed(), steps: [], ...fields, saved: Date.now() };
  keep(`game.${game.id}`, game);
  return game;
}

/** Whether another tab has changed a game since this one read it. @param {Game} game */
export const isStale = (game) => (savedGame(game.id) ?? game).saved !== game.saved;

/** Never overwrites what another tab saved. @param {Game} game @param {Partial<Game>} changes */
export function updateGame(game, changes) {
  if (isStale(game)) throw new Refusal("aborted", "This game has moved on in another tab, so that was not saved.");
  const changed = { ...game, ...changes, saved: Math.max(Date.now(), game.saved + 1) };
  keep(`game.${game.id}`, changed);
  Object.assign(game, changed);
}
