// The sets that a game can be played with.

import { menuField } from "../common/controls.js";
import { h } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { Refusal } from "../service/connect.js";
import { ask, library } from "./host.js";

/** @typedef {{key: string, label: string, source: Api.ComponentsSource}} OfferedSet */

/** @returns {OfferedSet[]} the file of `--components`, the user's boxes, and the shipped sets */
export function offeredSets() {
  const { given, own } = library.boxes;
  return [
    ...(given?.source.json
      ? [{ key: `file ${given.name}`, label: `${given.name} (your file)`, source: given.source }]
      : []),
    ...own.map(({ name, source }) => ({ key: `box ${name}`, label: `${name} (your box)`, source })),
    ...library.shipped.map((name) => ({ key: `shipped ${name}`, label: name, source: { name } })),
  ];
}

const CHOSEN = "chosen-set";

/** New games are played with this box from now on. @param {string} name */
export const chooseBox = (name) => keep(CHOSEN, { key: `box ${name}`, given: library.boxes.given?.name });

/** A renamed box stays the chosen one. @param {string} old @param {string} name */
export const followRenaming = (old, name) => recall(CHOSEN)?.key === `box ${old}` && chooseBox(name);

/** The set for a new game. A box is remembered by its name, so that a new game has its latest numbers. */
export class SetChoice {
  constructor() {
    const chosen = recall(CHOSEN);
    const { given } = library.boxes;
    const first = given?.source.name ? `shipped ${given.name}` : offeredSets()[0].key;
    /** @type {string} */
    this.key = chosen && (!given || chosen.given === given.name) ? chosen.key : first;
  }

  /** The set that the menu shows, and never another. @returns {Api.ComponentsSource} */
  get source() {
    const set = offeredSets().find(({ key }) => key === this.key);
    if (!set) throw new Refusal("not_found", `${this.#name} is no longer there. Choose other components.`);
    return set.source;
  }

  get #name() {
    return this.key.replace(/^\S+ /, "");
  }

  view() {
    /** @type {[string, string][]} */
    const options = offeredSets().map(({ key, label }) => [key, label]);
    const isGone = !options.some(([key]) => key === this.key);
    if (isGone) options.unshift([this.key, `${this.#name} (no longer there)`]);
    const choose = (/** @type {string} */ key) => {
      this.key = key;
      keep(CHOSEN, { key, given: library.boxes.given?.name });
    };
    return h(
      "div.stack",
      menuField("Components", options, this.key, choose, { key: `${options}`, "aria-invalid": isGone }),
      library.boxes.faults.map((fault) => h("p.library-fault", fault)),
    );
  }
}

/** The version of a box that a file's game was played with.
 * @param {string} file in base 64 @returns {Promise<Api.ComponentsSource | undefined>} */
export const setOfFile = async (file, game_number = 0) => (await ask("find_set", { file, game_number })).components;
