// What a factory, a contract or a region gives, and the search among all that it may give.

import { quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { numberCell, readNumber } from "./cells.js";
import { valueIn } from "./draft.js";
import { icon } from "./icons.js";
import { key as padKey } from "./pad.js";

/**
 * @import { Form } from "./form.js"
 * @typedef {{key: string, text: string, least: number, most: number}} Option `text` has N for the amount
 */

const AMOUNT = /N(?![a-z])/;
const BY_AN_ACTION = /^(on|each)\./;
const COUNTED = /\b(step|good|blueprint|ship|train|colour|star)s\b/;
const UNMODELLED = { key: "unmodelled", text: "Something else, which the game then leaves out", least: 0, most: 0 };
const LEAST_YEN_LIMIT = 1000;
/** Words to search by with one tap, each with its picture. */
const WORDS = Object.entries({
  yen: "yen",
  coal: "coal",
  blueprint: "blueprints",
  VP: "vp",
  good: "produce",
  income: "income",
  knowledge: "knowledge",
  star: "star",
  machine: "machines",
  ship: "ships",
  train: "trains",
  contract: "contracts",
  tile: "market",
});
/** What a tile may say for the service's words. @type {Record<string, string>} */
const OTHER_WORDS = {
  yen: "money cash",
  VP: "victory points",
  " off ": "discount cheaper less",
  " less ": "discount cheaper",
  built: "once immediately",
  wild: "any",
  " x": "multiplier reward",
};

/** @param {Api.Effect[]} effects @param {string} under @param {string} when @returns {Option[]} */
const optionsOf = (effects, under, when) =>
  effects.map((effect) => ({ ...effect, key: under + effect.key, text: `${effect.text} ${when}`.trim() }));

/** @param {Api.GetComponentsGuideResponse} guide */
export const gainOptions = ({ gains }) => optionsOf(gains, "", "");

/** @param {Api.GetComponentsGuideResponse} guide */
export const factoryOptions = ({ once, lasting, gains, triggers }) => [
  ...optionsOf(once, "once.", "when built"),
  ...optionsOf(lasting, "lasting.", ""),
  ...triggers.flatMap(({ key, text }) => optionsOf(gains, `${key}.`, text)),
  UNMODELLED,
];

/** The options that have every word of the query, in part or whole, and any amount that it has.
 * @param {Option[]} options @param {string} query */
export function search(options, query) {
  const typed = query.split(/[\s+]+/).filter(Boolean);
  const numbers = typed.map((each) => readNumber(each.replace(/^x(?=\d)/i, "")));
  const words = typed.filter((_, index) => typeof numbers[index] !== "number").map((each) => each.toLowerCase());
  const fits = (/** @type {Option} */ { text }) => {
    const others = Object.keys(OTHER_WORDS).flatMap((each) => (text.includes(each) ? OTHER_WORDS[each] : []));
    const own = ` ${text} ${others.join(" ")}`.toLowerCase();
    return words.every((each) => own.includes(` ${each.replace(/(?<=...)s$/, "")}`));
  };
  const found = options.filter((option) => option !== UNMODELLED && fits(option));
  const rest = options.filter((option) => option === UNMODELLED);
  return { found: [...found, ...rest], amount: numbers.find((each) => typeof each === "number") };
}

/** The effects that a bonus has, as sentences around their amounts.
 * @param {Form} form @param {string} bonus @param {string} title @param {Option[]} options */
export function effectLines(form, bonus, title, options) {
  const present = options.filter((option) => form.draft.get(`${bonus}.${option.key}`) !== undefined);
  return present.map(({ key: part, text, least, most }) => {
    const key = `${bonus}.${part}`;
    const label = `${title}: ${text.replace(AMOUNT, "\u2026")}`;
    const [before, after] = (form.draft.get(key) === 1 ? text.replace(COUNTED, "$1") : text).split(AMOUNT);
    const remove = () => {
      form.draft.set(key, undefined);
      return form.goTo(`${bonus} search`);
    };
    const words = most
      ? [before, numberCell(form, key, { label, least, most, yen: most > LEAST_YEN_LIMIT, last: true }), after]
      : h("input.box-words", {
          id: `cell ${key}`,
          type: "text",
          value: form.draft.get(key),
          placeholder: "What the tile says",
          "aria-label": label,
          onfocus: () => Object.assign(form, { cursor: "" }),
          oninput: ({ target }) => form.draft.set(key, target.value),
          onkeydown: (event) => {
            if (event.key !== "Enter") return undefined;
            event.preventDefault();
            return form.moveOn(key, true);
          },
        });
    return h(
      "p.box-effect",
      { key },
      h("span", words, !most && h("small", "The game leaves this out.")),
      quietButton("\u00d7", remove, { "aria-label": `Remove ${label}` }),
    );
  });
}

/** Whether a bonus is still that of the shipped set, and has not been confirmed. @param {Form} form @param {string} bonus */
export const isUntouched = ({ draft, usual }, bonus) =>
  !draft.checked.has(bonus) && JSON.stringify(draft.get(bonus)) === JSON.stringify(valueIn(usual, bonus));

/** The first effect that is chosen for an untouched bonus takes the place of the made-up ones.
 * @param {Form} form @param {string} bonus @param {string} title @param {Option[]} options
 * @param {boolean} isExtra whether it only adds to other cells */
export function searchCell(form, bonus, title, options, isExtra = false) {
  const { draft } = form;
  const key = `${bonus} search`;
  const replaces = !isExtra && isUntouched(form, bonus);
  const query = form.cursor === key ? form.query : "";
  // What pays with an action makes up most of the list, and is left for the search to find.
  const plain = options.filter((option) => !BY_AN_ACTION.test(option.key));
  const { found: listed, amount } = query.trim() ? search(options, query) : { found: plain, amount: undefined };
  const ask = (/** @type {string} */ words) => Object.assign(form, { query: words, highlighted: 0 });

  /** @param {Option} option */
  function choose(option) {
    const effect = `${bonus}.${option.key}`;
    const isAlone = listed.length === 1;
    const least = option.most > LEAST_YEN_LIMIT ? LEAST_YEN_LIMIT : option.least;
    if (replaces) draft.edit(effect, () => Object.keys(draft.get(bonus)).map((each) => delete draft.get(bonus)[each]));
    draft.set(effect, option.most ? (amount ?? draft.get(effect) ?? least) : isAlone ? query : "");
    draft.tick(bonus);
    ask("");
    return (option.most ? amount !== undefined : isAlone) ? form.moveOn(key, true) : form.goTo(effect);
  }

  /** @param {string} word */
  function toggle(word) {
    const words = query.split(" ").filter(Boolean);
    return ask((words.includes(word) ? words.filter((each) => each !== word) : [...words, word]).join(" "));
  }

  const keys = () => [
    options.length > WORDS.length &&
      h(
        "div.box-chips",
        WORDS.map(([word, picture]) =>
          padKey([icon(picture), word], () => toggle(word), { "aria-pressed": query.split(" ").includes(word) }),
        ),
      ),
    h(
      "div.box-results",
      { id: "box-results", role: "listbox", "aria-label": "Effects", key: query, tabindex: 0 },
      listed.map((option, index) =>
        padKey(option.text.replace(AMOUNT, `${amount ?? "\u2026"}`), () => choose(option), {
          id: `box-result-${index}`,
          role: "option",
          "aria-selected": Boolean(query) && index === form.highlighted,
          "data-value": option.key,
        }),
      ),
    ),
  ];
  const ending = { label: "Keep it as it is", press: () => form.moveOn(key, true) };

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    if (event.key === "Enter") event.preventDefault(); // or it would press the button that the focus moves on to
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter")
      return query.trim() && listed.length ? choose(listed[form.highlighted]) : form.moveOn(key, true);
    if (event.key === "Escape") return ask("");
    if (!step || !query || !listed.length) return undefined;
    event.preventDefault();
    form.highlighted = (form.highlighted + step + listed.length) % listed.length;
    return document.getElementById(`box-result-${form.highlighted}`)?.scrollIntoView({ block: "nearest" });
  }

  const isOpen = form.cursor === key;
  return h("input.box-search", {
    key,
    type: "text",
    autocomplete: "off",
    autocapitalize: "off",
    value: query,
    placeholder: isExtra ? "Anything else?" : replaces ? "Yours gives\u2026" : "Add an effect",
    role: "combobox",
    "aria-expanded": isOpen,
    "aria-controls": isOpen ? "box-results" : undefined,
    "aria-activedescendant": isOpen && query ? `box-result-${form.highlighted}` : undefined,
    ...form.enter(key, { label: `${title}: its effect`, keys, ending, keyboard: "search" }, !isExtra),
    oninput: ({ target }) => ask(target.value),
    onkeydown: pressed,
  });
}
