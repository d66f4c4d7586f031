// The page's copy of the data folder, and how it is kept up to date. `web/host` is the other end.

import { attempt, redraw } from "../common/dom.js";
import { postJson } from "../service/connect.js";
import { channel } from "../service/tabs.js";

/**
 * @import { Game } from "./games.js"
 *
 * @typedef {object} Box
 * @property {string} name
 * @property {string} fingerprint
 * @property {Api.ComponentsSource} source
 * @property {string} file where it is on the computer
 * @property {string} revision of that file
 * @property {number} saved
 *
 * @typedef {{name: string, fingerprint: string, source: Api.ComponentsSource, changes: string[]}} Correction
 *
 * @typedef {object} Entry
 * @property {Game} game
 * @property {string} revision what a save expects to find; empty for a game that has no file yet
 * @property {string} [stamp] of its files, when they were last read
 * @property {string} [fault] why it can't be opened
 * @property {Correction | null} [correction] its box as it is now, if that differs
 * @property {number} [ahead] until which look the page knows more of it than the host's answers
 *
 * @typedef {object} Fit
 * @property {"running" | "done" | "stopped" | "failed"} state
 * @property {string} name
 * @property {string} fingerprint
 * @property {number} players
 * @property {number} minutes
 * @property {number} seconds
 * @property {string} doing
 * @property {number} games
 * @property {{games: number, win_rate: number, lead: number, error: number} | null} gain
 * @property {string} [fault]
 */

const LOOK_EVERY_MS = 2000;

export const library = {
  /** @type {Map<string, Entry>} */
  entries: new Map(),
  /** Without their records. @type {Game[]} */
  deleted: [],
  /** @type {{own: Box[], given: Box | null, deleted: {name: string, file: string}[], faults: string[]}} */
  boxes: { own: [], given: null, deleted: [], faults: [] },
  /** The shipped sets' names, the usual one first. @type {string[]} */
  shipped: [],
  /** @type {Fit | null} */
  fit: null,
  /** Of the games, on the computer. */
  folder: "",
  stamp: "",
  /** How many looks have begun. */
  looks: 0,
  /** Called when something has changed from outside. */
  changed: () => {},
};

/** @param {string} name @param {object} request @param {AbortSignal} [signal] */
export const ask = (name, request, signal) => postJson(`library/${name}`, request, signal);

export const tellOtherTabs = channel("library", () => document.hidden || attempt(look));

/** A call that changes files. @param {string} name @param {object} request */
export async function change(name, request) {
  const answer = await ask(name, request);
  tellOtherTabs(name);
  await look();
  return answer;
}

let latest = Promise.resolve();
/** @type {Promise<void> | undefined} */
let next;

/** Resolves once the copy has all that was on disk when this was called. */
export function look() {
  next ??= latest.then(() => {
    next = undefined;
    return readChanges();
  });
  latest = next.catch(() => {});
  return next;
}

async function readChanges() {
  const { entries } = library;
  const number = ++library.looks;
  const known = Object.fromEntries([...entries].map(([id, { stamp }]) => [id, stamp ?? ""]));
  /** @type {{games: Entry[], gone: string[], fit: Fit | null, rest?: object}} */
  const { games, gone, fit, rest } = await ask("look", { games: known, rest: library.stamp });
  const isNews = (/** @type {string} */ id) => (entries.get(id)?.ahead ?? 0) < number;
  let changed = Boolean(rest);
  for (const entry of games.filter(({ game }) => isNews(game.id))) {
    const old = entries.get(entry.game.id);
    const isSame = old?.game.saved === entry.game.saved && old.revision === entry.revision;
    entries.set(entry.game.id, isSame ? { ...entry, game: old.game } : entry);
    changed ||= !isSame || old.correction?.fingerprint !== entry.correction?.fingerprint;
  }
  for (const id of gone.filter(isNews)) changed = entries.delete(id) || changed;
  if (JSON.stringify(fit) !== JSON.stringify(library.fit)) redraw();
  Object.assign(library, rest, { fit });
  if (changed) library.changed();
}

/** The terminal and other devices can't tell this page, so it asks. A stream would hold one of its six connections. */
export function keepLooking() {
  // A look that fails must not hide a message, nor draw the page again every few seconds.
  const lookIfSeen = () => document.hidden || look().catch(() => {});
  setInterval(lookIfSeen, LOOK_EVERY_MS);
  addEventListener("visibilitychange", lookIfSeen);
}
