// The turn in the making, in words and buttons: all that the board offers, for the keyboard too.

import { badge, bullets, button, folded, note, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, named, word } from "../common/words.js";

/** @import { Content, Props } from "../common/dom.js" */
/** @import { Board } from "./board.js" */

/** @type {Record<string, string>} */
const PROMPTS = {
  action: "Choose an action",
  worker: "Take a worker",
  track: "Choose the steps",
  factory: "Choose a factory",
  region: "Choose a region",
  contract: "Choose a contract",
  city_slot: "Choose a slot in a city",
  reward: "Take a reward",
  achievement: "Choose an achievement",
};

/** @param {Board} board @param {string} text */
export const moverHeading = ({ seat, names }, text) =>
  h("h2.mover", { "aria-live": "polite" }, badge(seat), h("bdi", names[seat]), h("span.asks", text));

/**
 * @param {Board} board @param {(turn: Api.Turn) => unknown} confirm
 * @param {{label?: string, tools?: Content, instead?: Content}} [more] `instead` takes the place of the choices
 */
export function turnCard(board, confirm, { label = "Confirm", tools, instead } = {}) {
  const { turn, names } = board;
  const { offer, preview } = board.sight;
  if (!offer) return undefined;
  const { choices, obstacles, complete } = offer;
  const kinds = choices.map(({ target }) => word(target.kind));
  const next = PROMPTS[kinds.find((kind) => kind !== "track") ?? "track"] ?? "Choose";
  const prompt = complete ? `${label}${choices.length ? ", or go on" : ""}` : next;
  const confirming = () => turn && !board.busy && confirm(turn);
  const why = obstacles.map((obstacle) => `${obstacle.label}: ${named(obstacle.reason, names)}`);
  return h(
    "section.card.turn",
    moverHeading(board, prompt),
    row(
      button(label, confirming, { class: "primary confirm", disabled: !complete, "data-focus": complete }),
      button("Take back", () => board.takeBack(), { disabled: !turn, "aria-keyshortcuts": "Backspace" }),
      tools,
    ),
    preview && h("p.so-far", preview.sentence || capital(preview.notation)),
    instead ||
      h(
        "div.scrolls",
        { key: preview?.notation, tabindex: choices.length ? undefined : 0 },
        h(
          "div.choices",
          { class: kinds.includes("action") && "brief" },
          choices.map((choice, index) => choiceButton(board, choice, { "data-focus": index === 0 && !complete })),
        ),
        preview && consequences(preview, names),
        why.length > 0 && folded("What can't be chosen, and why", bullets(why)),
      ),
  );
}

/** @param {{consequences: Api.Consequence[]}} explained @param {string[]} names */
export const consequences = (explained, names) => bullets(explained.consequences.map(({ text }) => named(text, names)));

/** @param {Board} board @param {KeyboardEvent} event */
export function turnKeys(board, { key }) {
  if (key === "Escape" && board.popup) board.popup = undefined;
  else if (key === "Escape" || key === "Backspace") return board.takeBack();
}

/** @param {Api.Rule} rule */
export const ruleText = (rule) => rule.text.split("\n").map((line) => note(line));

/** Every rule, with that of the action at hand first and open. @param {Board} board */
export function ruleList({ rules, turn }) {
  const now = rules.find(({ topic }) => topic === word(turn?.action ?? "")) ?? rules[0];
  const others = rules.filter((rule) => rule !== now).map((rule) => folded(rule.title, ruleText(rule)));
  return [h("h3", now.title), ruleText(now), others];
}

/** @param {Board} board @param {Api.Choice} choice @param {Props} props */
export function choiceButton(board, choice, props) {
  const point = () => {
    board.pointed = choice.target.place;
    return board.expect(choice);
  };
  const price = choice.label.includes(choice.cost.text) ? "" : choice.cost.text;
  const away = () => Object.assign(board, { pointed: "" });
  const { worker } = choice.target;
  return button(
    [
      h("b", worker && h("i.dot", { class: word(worker) }), choice.label),
      h("span.cost", price),
      h("small", capital(choice.text)),
    ],
    () => board.choose(choice),
    {
      class: "choice",
      title: choice.text || undefined,
      "data-notation": choice.notation,
      onmouseenter: point,
      onmouseleave: away,
      onkeyup: point,
      onblur: away,
      ...props,
    },
  );
}
