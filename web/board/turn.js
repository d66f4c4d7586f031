// The turn in the making, in words and buttons: all that the board offers, for the keyboard and a small screen too.

import { badge, bullets, button, folded, note, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, word } from "../common/words.js";

/** @import { Content } from "../common/dom.js" */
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
const POPUP_WIDTH = 280;

/** The board beside its panels. @param {Board} board @param {Content} dock stays in sight @param {Content[]} side */
export const gameLayout = (board, dock, ...side) =>
  h(
    "div.game",
    { "aria-busy": board.busy, "data-seats": board.names.length },
    h("div.side", h("div.dock", dock), h("div.more", side)),
    h("div.table", board.view(), popup(board)),
  );

/** @param {Board} board @param {number} seat @param {string} text */
export const seatHeading = (board, seat, text) =>
  h("h2.mover", { "aria-live": "polite" }, badge(seat), h("bdi", board.names[seat]), h("span.asks", text));

/** @param {Board} board @param {(turn: Api.Turn) => unknown} confirm @param {Content[]} tools */
export function turnCard(board, confirm, label = "Confirm", ...tools) {
  const { scene, turn } = board;
  const { offer, preview } = board.sight;
  if (!scene || !offer) return undefined;
  const { choices, obstacles, complete } = offer;
  const kinds = choices.map(({ target }) => word(target.kind));
  const next = PROMPTS[kinds.find((kind) => kind !== "track") ?? "track"] ?? "Choose";
  const prompt = complete ? `${label}${choices.length ? ", or go on" : ""}` : next;
  const confirming = () => turn && !board.busy && confirm(turn);
  return h(
    "section.card.turn",
    seatHeading(board, scene.position.seat_to_move, prompt),
    h(
      "div.scrolls",
      { key: preview?.notation, tabindex: choices.length ? undefined : 0 },
      preview && h("p.so-far", preview.sentence || h("code", preview.notation)),
      h(
        "div.choices",
        { class: kinds.includes("action") && "brief" },
        choices.map((choice, index) => choiceButton(board, choice, index === 0 && !complete)),
      ),
      preview && bullets(preview.consequences.map(({ text }) => text)),
      obstacles.length > 0 && folded("What can't be chosen, and why", bullets(obstacles.map(obstacleText))),
      ruleOf(board),
    ),
    row(
      button(label, confirming, { class: "primary confirm", disabled: !complete, "data-focus": complete }),
      button("Take back", () => board.takeBack(), { disabled: !turn, "aria-keyshortcuts": "Backspace" }),
      tools,
    ),
  );
}

/** @param {Board} board @param {KeyboardEvent} event */
export function turnKeys(board, { key }) {
  if (key === "Escape" && board.popup) board.popup = undefined;
  else if (key === "Escape" || key === "Backspace") return board.takeBack();
}

/** @param {Board} board */
export const rulesCard = (board) =>
  h(
    "section.card",
    folded(
      "All the rules",
      board.rules.map((rule) => [h("h3", rule.title), ruleText(rule)]),
    ),
  );

/** @param {Api.Rule} rule */
const ruleText = (rule) => rule.text.split("\n").map((line) => note(line));

/** @param {Board} board */
function ruleOf({ rules, turn }) {
  const rule = rules.find(({ topic }) => topic === word(turn?.action ?? "")) ?? rules[0];
  return folded(`The rule: ${rule.title}`, ruleText(rule));
}

/** @param {Api.Obstacle} obstacle */
const obstacleText = ({ label, reason }) => `${label}: ${reason}`;

/** @param {Board} board @param {Api.Choice} choice */
function choiceButton(board, choice, first = false) {
  const point = () => {
    board.pointed = choice.target.place;
    return board.expect(choice);
  };
  const price = choice.label.includes(choice.cost.text) ? "" : choice.cost.text;
  const away = () => Object.assign(board, { pointed: "" });
  return button(
    [h("b", choice.label), h("span.cost", price), h("small", capital(choice.text))],
    () => board.choose(choice),
    {
      class: "choice",
      title: choice.text || undefined,
      "data-notation": choice.notation,
      "data-focus": first,
      onmouseenter: point,
      onmouseleave: away,
      onkeyup: point,
      onblur: away,
    },
  );
}

/** @param {Board} board */
function popup(board) {
  if (!board.popup) return undefined;
  const { choices, obstacles, spot } = board.popup;
  const left = Math.max(8, Math.min(spot.left, document.documentElement.clientWidth - POPUP_WIDTH - 8));
  const edge = spot.top < innerHeight / 2 ? `top: ${spot.bottom + 6}px` : `bottom: ${innerHeight - spot.top + 6}px`;
  return h(
    "div.popup.choices",
    { role: "status", style: `left: ${left}px; ${edge}; width: ${POPUP_WIDTH}px` },
    choices.map((choice) => choiceButton(board, choice)),
    obstacles.map((obstacle) => note(obstacleText(obstacle))),
  );
}
