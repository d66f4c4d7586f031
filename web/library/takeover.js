// Games and boxes used to live in the browser's storage. Each leaves it once the host has made a file of it.

import { tell } from "../common/dom.js";
import { forget, keysFrom, recall } from "../common/preferences.js";
import { counted } from "../common/words.js";
import { Refusal } from "../service/connect.js";
import { chooseBox } from "./boxes.js";
import { ask } from "./host.js";

/** @returns {Promise<() => void>} tells the user, if there was anything */
export async function takeOver() {
  /** @type {string[]} */
  const faults = [];
  /** @param {string} key @param {(value: any) => Promise<unknown>} send */
  async function move(key, send) {
    const value = recall(key);
    if (value === undefined) return false;
    try {
      await send(value);
      forget(key);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      faults.push(`${key} stays in this browser: ${error.message}`);
      return false;
    }
  }

  let moved = 0;
  const chosen = recall("seating.play")?.set;
  /** @param {{json: string}} box */
  async function sendBox({ json }) {
    const { name } = await ask("take_over", { box: json });
    if (chosen === JSON.stringify({ json })) chooseBox(name);
  }
  for (const key of keysFrom("box.")) moved += Number(await move(key, sendBox));
  for (const key of keysFrom("game.")) moved += Number(await move(key, (game) => ask("take_over", { game })));
  if (recall("box-edited")) await move("box-draft", (draft) => ask("take_over", { draft }));
  else forget("box-draft");
  if (!recall("box-draft")) forget("box-edited");

  const news = moved ? [`What this browser kept is in the data folder now: ${counted(moved, "file")}.`] : [];
  return () => void ((moved || faults.length) && tell([...news, ...faults].join("\n"), faults.length > 0));
}
