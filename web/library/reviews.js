// The review of each game, in a file beside it.

import { attempt } from "../common/dom.js";
import { pause } from "../service/connect.js";
import { ask } from "./host.js";
import { owe, settle } from "./unsent.js";

/** @import { Game } from "./games.js" */

const EVERY_MS = 1000;

/** The reviews that are being written, and whether each has changed since.
 * @type {Map<string, {review: unknown, changed: boolean}>} */
const writing = new Map();

/** @param {Pick<Game, "id">} game @returns {Promise<any>} */
export async function savedReview({ id }) {
  return structuredClone(writing.get(id)?.review) ?? (await ask("get_review", { id })).review ?? undefined;
}

/** It may be called for every verdict: the file is written once a second at most.
 * @param {Pick<Game, "id">} game @param {unknown} review */
export function keepReview({ id }, review) {
  const isBusy = writing.has(id);
  writing.set(id, { review, changed: true });
  owe("keep_review", id, () => ({ id, review }));
  if (!isBusy) attempt(() => write(id).finally(() => writing.delete(id)));
}

/** @param {string} id */
async function write(id) {
  for (let latest = writing.get(id); latest?.changed; latest = writing.get(id)) {
    latest.changed = false;
    await ask("keep_review", { id, review: latest.review });
    if (writing.get(id) === latest) settle("keep_review", id);
    await pause(EVERY_MS);
  }
}
