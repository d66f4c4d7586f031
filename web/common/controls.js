// Small parts that every screen uses.

import { Refusal } from "../service/connect.js";
import { h } from "./dom.js";

/** @import { Content, Props } from "./dom.js" */

/** @param {Content} label @param {(event: MouseEvent) => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) => h("button", { type: "button", onclick, ...props }, label);

/** @type {typeof button} */
export const mainButton = (label, onclick, props) => button(label, onclick, { class: "primary", ...props });

/** @type {typeof button} */
export const quietButton = (label, onclick, props) => button(label, onclick, { class: "quiet", ...props });

/** A handler that takes a double click for one. @param {() => unknown} work */
export const once = (work) => (/** @type {MouseEvent} */ event) => event.detail < 2 && work();

/** @param {string} title @param {Content[]} content */
export const card = (title, ...content) => h("section.card", { key: title }, h("h2", title), content);

/** @param {Content} summary @param {Content[]} content */
export const folded = (summary, ...content) => h("details", h("summary", summary), content);

/** @param {Content[]} content */
export const note = (...content) => h("p.note", content);

/** @param {Content[]} content */
export const row = (...content) => h("div.row", content);

/** @param {string} label @param {Content} control */
export const field = (label, control) => h("label.field", h("span", label), control);

/** @param {string[]} lines */
export const bullets = (lines, kind = "") =>
  h(
    "ul.bullets",
    { class: kind, hidden: !lines.length },
    lines.map((line) => h("li", line)),
  );

/** A seat's colour and shape, as on the board. @param {number} seat @param {Content} [label] */
export const badge = (seat, label) =>
  h(`span.badge.seat-${seat}`, { role: "img", "aria-label": `seat ${seat}` }, label);

/**
 * @template Value
 * @param {[Value, string][]} options @param {Value} chosen @param {(value: Value) => unknown} choose @param {Props} [props]
 */
export function menu(options, chosen, choose, props) {
  const value = options.findIndex(([each]) => each === chosen);
  return h(
    "select",
    { value: `${value}`, onchange: (event) => choose(options[event.target.value][0]), ...props },
    options.map(([, label], index) => h("option", { value: `${index}` }, label)),
  );
}

/** @template Value @param {string} label @param {Parameters<typeof menu<Value>>} choice */
export const menuField = (label, ...choice) => field(label, menu(...choice));

/**
 * @template Value
 * @param {string} label @param {[Value, string][]} options @param {Value} chosen @param {(value: Value) => unknown} choose
 */
export const segments = (label, options, chosen, choose) =>
  h(
    "div.segments",
    { role: "group", "aria-label": label },
    options.map(([value, text]) => button(text, () => choose(value), { "aria-pressed": value === chosen })),
  );

/** A button that asks for a file. @param {string} label @param {(file: File) => unknown} open */
export function fileButton(label, open) {
  const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    const file = target.files?.[0];
    target.value = "";
    return file && open(file);
  };
  return h("label.button", label, h("input.unseen", { type: "file", onchange }));
}

/** A file's bytes as the service takes them, which knows the encodings. @param {Blob} file @param {number} limit */
export async function encoded(file, limit) {
  if (file.size > limit) throw new Refusal("invalid_argument", `it has ${file.size} bytes, and the limit is ${limit}`);
  return btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Work of which only the latest matters: starting it again stops the one before. */
export class Latest {
  #controller = new AbortController();

  start() {
    this.stop();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }

  stop() {
    this.#controller.abort();
  }
}
