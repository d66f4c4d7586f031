// A first game explains itself: each rule is shown when it first matters, and then no more.

import { ruleText } from "../board/turn.js";
import { quietButton, row } from "../common/controls.js";
import { h, redraw } from "../common/dom.js";
import { keep, recall } from "../common/preferences.js";
import { word } from "../common/words.js";

/** @import { Board } from "../board/board.js" */

const TAUGHT = "taught";
const hasRoom = matchMedia("(width >= 62rem)");
hasRoom.addEventListener("change", redraw);

/** @returns {string[]} */
const taught = () => recall(TAUGHT) ?? [];

/** The rule that matters now, unless it has been shown. @param {Board} board @param {boolean} isScoring */
function lesson({ rules, turn, scene, sight }, isScoring) {
  const kinds = sight.offer?.choices.map(({ target }) => word(target.kind)) ?? [];
  const { marker = 1, final_turns_left = 0 } = scene?.position ?? {};
  const atTheStart = ["turn", kinds.includes("track") && "upgrade", marker > 1 && "workers"];
  const topics = [
    isScoring && "scoring",
    kinds.includes("reward") && "rewards",
    (kinds.includes("achievement") || (!turn && final_turns_left > 0)) && "achievements",
    ...(turn ? [word(turn.action)] : isScoring ? [] : atTheStart),
  ];
  const known = taught();
  return topics.flatMap((name) => rules.filter(({ topic }) => topic === name && !known.includes(topic)))[0];
}

/** A turn has been made with these rules in view. @param {Api.Turn} turn */
export const learn = (turn) => keep(TAUGHT, [...new Set([...taught(), "turn", word(turn.action)])]);

/** @param {Board} board @param {boolean} isScoring */
export function tip(board, isScoring) {
  const rule = lesson(board, isScoring);
  if (!rule) return undefined;
  const every = board.rules.map(({ topic }) => topic);
  return h(
    "details.tip",
    { key: rule.topic, open: hasRoom.matches },
    h("summary", "How it goes: ", h("b", rule.title)),
    h("div.scrolls", { tabindex: 0 }, ruleText(rule)),
    row(
      quietButton("Got it", () => keep(TAUGHT, [...taught(), rule.topic])),
      quietButton("No more tips", () => keep(TAUGHT, every)),
    ),
  );
}

export const tipsAgain = () => taught().length > 0 && quietButton("Show the tips again", () => keep(TAUGHT, []));
