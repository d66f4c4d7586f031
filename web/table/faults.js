// The service names a fault by its field's path. The page shows it at its piece, in the game's words.

import { capital, named, word, YOU } from "../common/words.js";

/** @typedef {{text: string, place: string, seat: number}} Fault */

/** @type {Record<string, string>} */
const PARTS = {
  vp: "VP",
  income_step: "income track",
  coal_step: "coal track",
  knowledge_step: "knowledge track",
  contracts_fulfilled: "contracts",
  achievements: "tiles on achievements",
  final_turns_left: "turns left in the last laps",
  seat_to_move: "player to move",
  draw_due: "draw",
  slots: "workers",
  players: "players' pieces",
};

/** @param {string} key */
const partName = (key) => PARTS[key] ?? key.replaceAll("_", " ");

/** @param {{field: string, description: string}} fault @param {Api.Position} position @param {string[]} names */
export function faultOf({ field, description }, position, names) {
  const [whole = "", index, part = "", inner] = field.replace(/^(position|set_up)\.?/, "").split(/[[\].]+/);
  const [where, place] = located(whole, Number(index), part, Number(inner), position, names);
  const reason = description.replace(/,? or set \w+_\w+/, "").replace(/\b[a-z]+(_[a-z]+)+\b/g, partName);
  const text = named(reason, names);
  return { text: where ? `${capital(where)}: ${text}.` : `${capital(text)}.`, place, seat: Number(index) };
}

/**
 * @param {string} whole @param {number} index @param {string} part @param {number} inner
 * @param {Api.Position} position @param {string[]} names @returns {[string, string]} in words, and as a place
 */
function located(whole, index, part, inner, { cities, rewards, players, marker }, names) {
  switch (Number.isNaN(index) ? "" : whole) {
    case "players": {
      const owner = names[index] === YOU ? "your" : `${names[index]}'s`;
      const factory = part === "factories" && players[index].factories[inner]?.id;
      return factory ? [`${owner} ${factory}`, `factory ${factory}`] : [`${owner} ${partName(part || "board")}`, part];
    }
    case "cities": {
      const { name, slots } = cities[index];
      const product = slots[inner] && word(slots[inner].product);
      return product ? [`${product} in ${name}`, `city_slot ${name} ${product}`] : [`city ${name}`, `city ${name}`];
    }
    case "slots":
    case "rows":
      return [`${whole.slice(0, -1)} ${index + 1}`, `${whole.slice(0, -1)} ${index}`];
    case "rewards":
      return [`the x${rewards[index].multiplier} rewards`, `reward ${part || "yen"} ${rewards[index].multiplier}`];
    default:
      return [whole && `the ${partName(whole)}`, /marker|final/.test(whole) ? `marker ${marker}` : ""];
  }
}
