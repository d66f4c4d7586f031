// A page that is closed can't wait for an answer. The browser holds what it had not saved, for the next page to send.

import { tell } from "../common/dom.js";
import { forget, keep, keysFrom, recall } from "../common/preferences.js";
import { ask } from "./host.js";

const UNSENT = "unsent.";

/** The request that would save each thing, by the name of its call and its own. @type {Map<string, () => object>} */
const owed = new Map();

/** @param {string} call @param {string} id @param {() => object} request */
export const owe = (call, id, request) => owed.set(`${UNSENT}${call}.${id}`, request);

/** @param {string} call @param {string} id */
export function settle(call, id) {
  owed.delete(`${UNSENT}${call}.${id}`);
  forget(`${UNSENT}${call}.${id}`);
}

function leave() {
  for (const [key, request] of owed) keep(key, request());
}
addEventListener("pagehide", leave);
addEventListener("visibilitychange", leave);

export async function sendWhatWasLeft() {
  // A game goes before its review, which is only kept beside one.
  for (const key of keysFrom(UNSENT).sort().reverse()) {
    await ask(key.split(".")[1], recall(key) ?? {}).then(
      () => forget(key),
      (error) => tell(`Something that you did last time is not saved yet: ${error.message}`, true),
    );
  }
}
