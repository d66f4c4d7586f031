// A box while it is being typed in. It is kept in the data folder, and checked by the service, whenever typing pauses.

import { Latest } from "../common/controls.js";
import { attempt, redraw, tell } from "../common/dom.js";
import { ask } from "../library/host.js";
import { owe, settle } from "../library/unsent.js";
import { call, pause } from "../service/connect.js";
import { TAB } from "../service/tabs.js";

const PAUSE_MS = 400;
const UNDO_STEPS = 200;

/** The parts of a key like `tracks.coal.values[3]`. @param {string} key */
const pathOf = (key) => key.split(/[.[\]]+/).filter(Boolean);

/** @param {any} numbers @param {string} key */
export const valueIn = (numbers, key) => pathOf(key).reduce((part, name) => part?.[name], numbers);

/** Whether one key is the other, or lies within it. @param {string} key @param {string} outer */
export const within = (key, outer) => key === outer || key.startsWith(`${outer}.`) || key.startsWith(`${outer}[`);

/** A set's numbers. The service writes every effect, with 0 for those that are absent, and they are left out here.
 * @param {Api.ComponentsSource} components */
export async function numbersOf(components) {
  const numbers = JSON.parse((await call("RulesService/GetComponents", { components })).json);
  /** @param {any} bonus */
  const prune = (bonus) => {
    for (const [name, value] of Object.entries(bonus)) {
      if (value && typeof value === "object" && !Array.isArray(value)) prune(value);
      if (!value || JSON.stringify(value) === "{}") delete bonus[name];
    }
  };
  [...Object.values(numbers.factories), ...Object.values(numbers.contracts), ...numbers.regions.bonus].forEach(prune);
  return numbers;
}

export class Draft {
  /** The keys and values of a components file. @type {any} */
  numbers;
  /** The pieces that have been gone through. @type {Set<string>} */
  checked = new Set();
  /** Whether the numbers are other than those that it began with. */
  edited = false;
  /** @type {Api.CheckComponentsResponse | undefined} */
  verdict;
  /** @type {{key: string, numbers: string}[]} */
  #before = [];
  #saved = 0;
  #seen = 0;
  #waiting = new Latest();

  /** @param {string} box its name, or "" for a new one @param {() => Promise<any>} firstNumbers */
  constructor(box, firstNumbers) {
    this.box = box;
    this.firstNumbers = firstNumbers;
  }

  async load() {
    const { numbers, checked, saved } = await ask("get_draft", { box: this.box });
    this.numbers = numbers ?? (await this.firstNumbers());
    this.checked = new Set(checked);
    this.edited = Boolean(numbers);
    this.#saved = this.#seen = saved;
    attempt(() => this.check(this.#waiting.start()));
  }

  /** @param {string} key */
  get(key) {
    return valueIn(this.numbers, key);
  }

  /** @param {string} key @param {unknown} value undefined takes the key away */
  set(key, value) {
    this.edit(key, () => {
      const path = pathOf(key);
      const name = /** @type {string} */ (path.pop());
      let owner = this.numbers;
      for (const part of path) owner = owner[part] ??= {};
      if (value === undefined) delete owner[name];
      else owner[name] = value;
    });
  }

  /** @param {string} key of what changes: edits of one key in a row are undone together @param {() => unknown} change */
  edit(key, change) {
    if (this.#before.at(-1)?.key !== key) {
      this.#before = [...this.#before.slice(-UNDO_STEPS), { key, numbers: JSON.stringify(this.numbers) }];
    }
    change();
    this.edited = true;
    this.#changed();
  }

  get canUndo() {
    return this.#before.length > 0;
  }

  /** @returns {string | undefined} the key of what it took back */
  undo() {
    const last = this.#before.pop();
    if (last) this.numbers = JSON.parse(last.numbers);
    this.#changed();
    return last?.key;
  }

  /** @param {string[]} pieces */
  tick(...pieces) {
    if (pieces.every((piece) => this.checked.has(piece))) return;
    for (const piece of pieces) this.checked.add(piece);
    this.#changed();
  }

  /** Back to the saved box, or to nothing. */
  async discard() {
    if (!this.box) this.checked.clear();
    this.edited = false;
    this.#changed();
    await this.keep();
  }

  /** @param {AbortSignal} [signal] */
  async check(signal) {
    const components = { json: JSON.stringify(this.numbers) };
    this.verdict = await call("RulesService/CheckComponents", { components }, signal);
    redraw();
    return this.verdict;
  }

  /** Writes it now. @returns {Promise<boolean>} false if it gave way to what was typed elsewhere */
  async keep() {
    this.#waiting.stop();
    const saved = this.#saved;
    if (saved === this.#seen) return true;
    const { kept } = await ask("keep_draft", this.#request());
    if (saved === this.#saved || !kept) settle("keep_draft", this.box);
    if (kept) this.#seen = saved;
    else {
      tell("This box has been typed in elsewhere meanwhile, so that is what you see now.", true);
      await this.load();
    }
    return kept;
  }

  #request() {
    const numbers = this.edited ? this.numbers : null;
    const draft = { writer: TAB, saved: this.#saved, numbers, checked: [...this.checked] };
    return { box: this.box, draft, seen: this.#seen };
  }

  #changed() {
    this.#saved = Math.max(Date.now(), this.#saved + 1);
    owe("keep_draft", this.box, () => this.#request());
    const signal = this.#waiting.start();
    attempt(async () => {
      await pause(PAUSE_MS, signal);
      await Promise.all([this.keep(), this.check(this.#waiting.start())]);
    });
  }
}
