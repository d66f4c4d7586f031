// The controls for any part of a component set, chosen by the shape of its JSON.

import { button, menu, quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, PRODUCTS, word } from "../common/words.js";

/** @import { Content } from "../common/dom.js" */

/**
 * @typedef {object} Form
 * @property {Api.GetComponentsGuideResponse} guide
 * @property {() => unknown} changed
 * @property {(key: string) => boolean} isFaulty
 * @property {string} [openMenu] the key whose menu of effects is in use
 *
 * @typedef {{path: string[], text: string, least: number, most: number}} Option an effect that may be added
 */

/** @type {[string, string][]} */
const PRODUCT_MENU = PRODUCTS.map(word).map((product) => [product, product]);
/** @type {[string, string][]} */
const TIE_MENU = [
  ["share", "they share the win"],
  ["last", "the one who moved last wins"],
];
const OF_ANY_LENGTH =
  /^(tracks\.|cities\.tiles$|contracts\.\d+\.goods|players\.\d+\.region_vp\[|rewards\.best_multiplier)/;

/** @param {string} key */
export const title = (key) =>
  capital(
    key
      .replaceAll("_", " ")
      .replace(/\bvp\b/, "VP")
      .replace(/^players (\d)/, "$1 players")
      .replace(/^levels (\d)/, "level $1"),
  );

/** @param {Form} form @param {any} owner @param {string | number} name @param {string} key @returns {Content} */
export function control(form, owner, name, key) {
  const value = owner[name];
  const props = { "aria-label": key, "aria-invalid": form.isFaulty(key) };
  const set = (/** @type {unknown} */ typed) => {
    owner[name] = typed;
    return form.changed();
  };
  if (/^factories\.[^.]+$/.test(key)) return factory(form, value, key);
  if (/^regions\.bonus\[\d+\]$/.test(key)) return effects(form, value, key, gainOptions(form));
  if (/^contracts\.\d+$/.test(key)) {
    const goods = entry("Goods", control(form, value, "goods", `${key}.goods`));
    return [goods, effects(form, value, key, gainOptions(form))];
  }
  if (Array.isArray(value)) return list(form, value, key);
  if (value && typeof value === "object") {
    const parts = Object.keys(value).map((part) => entry(title(part), control(form, value, part, `${key}.${part}`)));
    return h("div.entries", parts);
  }
  if (typeof value === "boolean")
    return h("input", { type: "checkbox", checked: value, onchange: () => set(!value), ...props });
  if (key === "end.tie") return menu(TIE_MENU, value, set, props);
  if (/^(cities\.tiles|levels\.\d+\.products)/.test(key)) return menu(PRODUCT_MENU, value, set, props);
  return number(value, set, props);
}

/** What is not a whole number goes to the service as it was typed, which says what is wrong with it.
 * @param {unknown} value @param {(value: unknown) => unknown} set @param {import("../common/dom.js").Props} props */
const number = (value, set, props) =>
  h("input.number", {
    type: "text",
    inputmode: "numeric",
    value,
    class: `${value}`.length > 3 && "long",
    oninput: ({ target }) => set(/^\s*-?\d+\s*$/.test(target.value) ? Number(target.value) : target.value),
    ...props,
  });

/** @param {string} label @param {Content} content */
export const entry = (label, content) => h("div.entry", h("span", label), h("div", content));

/** @param {Form} form @param {any[]} values @param {string} key */
function list(form, values, key) {
  const items = values.map((_, index) => control(form, values, index, `${key}[${index}]`));
  /** @param {string} sign @param {string} label @param {() => unknown} change */
  const resize = (sign, label, change, disabled = false) => {
    const changing = () => {
      change();
      return form.changed();
    };
    return button(sign, changing, { "aria-label": `${key}: ${label}`, title: capital(label), disabled });
  };
  const sizers = OF_ANY_LENGTH.test(key) && [
    resize("\u2212", "one fewer", () => values.pop(), values.length < 2),
    resize("+", "one more", () => values.push(structuredClone(values.at(-1)))),
  ];
  if (typeof values[0] !== "object") return h("div.list", items, sizers);
  return h(
    "div.entries",
    items.map((item, index) => entry(`${index + 1}`, item)),
    sizers && h("div.list", sizers),
  );
}

/** @param {Api.Effect[]} keys @param {string[]} path @param {string} when @returns {Option[]} */
const options = (keys, path, when) =>
  keys.map(({ key, text, least, most }) => ({ path: [...path, key], text: `${text} ${when}`.trim(), least, most }));

/** @param {Form} form */
const gainOptions = ({ guide }) => new Map([["Gains", options(guide.gains, [], "")]]);

/** @param {Form} form @param {any} bonus @param {string} key */
function factory(form, bonus, key) {
  const { once, lasting, gains, triggers } = form.guide;
  const groups = new Map([
    ["When it is built", options(once, ["once"], "when built")],
    ["From then on", options(lasting, ["lasting"], "")],
  ]);
  for (const { key: path, text } of triggers) groups.set(capital(text), options(gains, path.split("."), text));
  groups.set("None of these", [
    { path: ["unmodelled"], text: "Something else, which does nothing", least: 0, most: 0 },
  ]);
  return effects(form, bonus, key, groups);
}

/** The effects that something has, and a menu of those that it may have.
 * @param {Form} form @param {any} bonus @param {string} key @param {Map<string, Option[]>} groups */
function effects(form, bonus, key, groups) {
  const all = [...groups.values()].flat();
  const amountOf = (/** @type {Option} */ { path }) => path.reduce((part, name) => part?.[name], bonus);
  /** @param {Option} option @param {unknown} amount */
  const set = ({ path }, amount) => {
    let owner = bonus;
    for (const name of path.slice(0, -1)) owner = owner[name] ??= {};
    owner[path[path.length - 1]] = amount;
    return form.changed();
  };
  const present = all.filter((option) => amountOf(option) !== undefined);
  const rows = present.map((option) => {
    const path = [key, ...option.path].join(".");
    const props = { "aria-label": path, "aria-invalid": form.isFaulty(path) };
    const [before, after] = option.text.split(/N(?![a-z])/);
    const input = option.most
      ? number(amountOf(option), (amount) => set(option, amount), props)
      : h("input", {
          type: "text",
          value: amountOf(option),
          oninput: ({ target }) => set(option, target.value),
          ...props,
        });
    const remove = quietButton("\u00d7", () => set(option, undefined), { "aria-label": `Remove ${path}` });
    return h("div.effect", { key: path }, before, input, after, remove);
  });
  // A factory's menu has some two hundred entries, so it is filled when it is about to be used.
  const filled = form.openMenu === key;
  const menuGroups = [...groups].map(([label, group]) =>
    h(
      "optgroup",
      { label },
      filled &&
        group.map((option) =>
          h("option", { value: `${all.indexOf(option)}`, disabled: present.includes(option) }, option.text),
        ),
    ),
  );
  const fill = () => Object.assign(form, { openMenu: key });
  /** @param {{target: HTMLSelectElement}} event */
  const add = ({ target }) => {
    const option = all[Number(target.value)];
    target.value = "";
    return set(option, option.most ? option.least : "what the tile says");
  };
  return h(
    "div.effects",
    h("div.effects", rows),
    h(
      "select",
      { "aria-label": `Add to ${key}`, onfocus: fill, onpointerdown: fill, onchange: add },
      h("option", { value: "" }, "Add\u2026"),
      filled && menuGroups,
    ),
  );
}

/** The service writes every effect, with 0 for those that are absent. The form lists only those that are there.
 * @param {any} numbers */
export function withoutAbsentEffects(numbers) {
  /** @param {any} bonus */
  const prune = (bonus) => {
    for (const [name, value] of Object.entries(bonus)) {
      if (value && typeof value === "object" && !Array.isArray(value)) prune(value);
      else if (!value) delete bonus[name];
    }
  };
  [numbers.factories, numbers.contracts, ...numbers.regions.bonus].forEach(prune);
  return numbers;
}
