// The order in which a box is gone through: first what the shipped set has made up, then what is worth comparing.

import { ACHIEVEMENTS, capital, counted, ORDINALS, range, word } from "../common/words.js";
import { chart, cityTile, contract, factory, productLevels, region, strip, track } from "./cardboard.js";
import { PRODUCT_NAMES } from "./cells.js";

/**
 * @import { Line, Piece } from "./cardboard.js"
 * @typedef {{title: string, group: string, hint: string, pieces: Piece[]}} Sheet
 */

const MADE_UP = "Ours are made up";
const TO_COMPARE = "Ours are probably right";
export const CONFIRMED = "Ours are confirmed";
const PLAYERS = [2, 3, 4];
const LEVELS = [1, 2, 3];
const MOST_PLACES = 5;
const MOST_REWARD_STEPS = 13;

/** @param {string} key @param {string} label @param {Partial<Line>} [more] @returns {Line} */
const line = (key, label, more) => ({ key, label, ...more });
const YEN = { yen: true };

/** @param {any} numbers @returns {Sheet[]} */
export function sheetsOf(numbers) {
  /** @param {string} group @returns {(title: string, hint: string, ...pieces: Piece[]) => Sheet} */
  const among =
    (group) =>
    (title, hint, ...pieces) => ({ title, group, hint, pieces });
  const [madeUp, toCompare, confirmed] = [MADE_UP, TO_COMPARE, CONFIRMED].map(among);
  const cities = numbers.cities.tiles.length;
  const starHint = "Under each step, give the stars that a player on it has at the end: all that were passed.";
  return [
    madeUp("Income", "Take a player board. Read its income track from the starting step up.", track("income")),
    madeUp("Coal", `Read the coal track from the starting step up. ${starHint}`, track("coal")),
    madeUp("Knowledge", `A step with no number of its own repeats the one before. ${starHint}`, track("knowledge")),
    madeUp(
      "Ships and trains",
      "Give the stars that count with so many built, and the income steps for clearing each column.",
      strip("transport.ship_stars", "Stars for ships", "ships", (built) => `${built} built`),
      strip("transport.train_stars", "Stars for trains", "trains", (built) => `${built} built`),
      strip("transport.column_income", "Income steps", "income", (column) => `col. ${column + 1}`),
    ),
    madeUp(
      "Contracts",
      "Take one player's eight contracts, in any order. Give the goods of each kind that it asks for, then its pay.",
      ...range(8, 1).map(contract),
    ),
    ...PRODUCT_NAMES.map((product) =>
      madeUp(
        `${capital(product)} factories`,
        "In any order. Tap a word, or type what a tile says, like \u201c2 coal built\u201d.",
        ...range(4, 1).map((number) => factory(product, number)),
      ),
    ),
    madeUp(
      "City tiles",
      "Go round each tile, from any corner, the way that a city's foreign numbers rise. Only random set-ups use them.",
      ...range(cities).map((index) => cityTile(index, cities)),
    ),
    madeUp(
      "Main board",
      "Count one region's spaces, and see what the regions achievement pays for.",
      chart(
        "transport_spaces",
        "Spaces for ships and trains",
        "ships",
        PLAYERS.map((count) => line(`players.${count}.transport_spaces`, `With ${count} players`)),
      ),
      strip("achievements.region_units", "Units for tiles in so many regions", "regions", (count) => `in ${count}`),
    ),
    toCompare("Regions", "What a tile placed there gains. Number the regions in any way.", ...range(4).map(region)),
    toCompare(
      "Scorings",
      "The VP for first, second and third place in a region. The rulebook has them.",
      ...PLAYERS.map(scorings),
    ),
    toCompare(
      "Influence",
      "One player's tiles, and for each level of factory its coal and the tile that 1, 2 and 3 goods place.",
      strip("influence.tiles", "Influence tiles", "market", (index) => `${index + 1}.`, { least: 1 }),
      ...LEVELS.map((level) =>
        chart(`levels.${level}.influence`, `Level ${level}`, "factories", [
          line(`levels.${level}.coal`, "Coal for a run", { picture: "coal" }),
          line(`levels.${level}.influence`, "Tiles", { picture: "market" }),
        ]),
      ),
    ),
    toCompare("Rewards, the end", "See the rulebook on Consolidate, and on the final scoring.", ...rewards()),
    confirmed("House rules", "A source confirms these. Change them only to play differently.", ...houseRules()),
  ];
}

/** @param {number} players */
const scorings = (players) =>
  chart(
    `players.${players}.region_vp`,
    counted(players, "player"),
    "vp",
    ORDINALS.map((ordinal, index) => line(`players.${players}.region_vp[${index}]`, ordinal, { longest: MOST_PLACES })),
  );

const rewards = () => [
  chart("rewards.bonus", "Reward tiles", "consolidate", [
    line("rewards.bonus.yen", "A yen tile gives", { picture: "yen", ...YEN }),
    line("rewards.bonus.coal", "A coal tile", { picture: "coal" }),
    line("rewards.bonus.blueprints", "A blueprint tile", { picture: "blueprints" }),
    line("rewards.best_multiplier", "The best, for 0, 1, 2, \u2026 workers", { longest: MOST_REWARD_STEPS }),
  ]),
  chart(
    "achievements.uncovered",
    "Achievements with no tile",
    "star",
    ACHIEVEMENTS.map(word).map((name) => line(`achievements.uncovered.${name}`, capital(name), { picture: name })),
  ),
  chart("end", "The rulebook", "contracts", [
    line("players.4.rows", "Rows of waiting workers, with 4 players"),
    line("end.tie", "With equal VP", {
      choices: [
        ["share", "they share the win"],
        ["last", "who moved last wins"],
      ],
    }),
  ]),
];

const houseRules = () => [
  chart("start", "At the start", "vp", [
    line("start.vp", "VP, by seat"),
    line("start.yen", "Yen", YEN),
    line("start.coal", "Coal"),
    line("start.blueprints", "Blueprints"),
  ]),
  chart("costs", "Costs", "yen", [
    line("costs.track_steps", "1, 2 and 3 steps", YEN),
    line("costs.factory", "A factory", YEN),
    line("costs.machine", "A machine step", YEN),
    line("costs.transport", "A ship or train", YEN),
    line("costs.wage", "Wages for a colour", YEN),
    line("costs.unpaid_wage_vp", "VP lost if unpaid"),
    line("costs.upgrade_blueprints", "Blueprints for an upgrade"),
  ]),
  ...PLAYERS.map((count) =>
    chart(`players.${count}`, `Set-up for ${count}`, "consolidate", [
      line(`players.${count}.workers_per_colour`, "Workers of each colour"),
      ...(count < 4 ? [line(`players.${count}.rows`, "Rows of waiting workers")] : []),
      line(`players.${count}.row_size`, "Workers in a row"),
      line(`players.${count}.rewards_removed`, "Rewards removed, of each multiplier"),
      line(`players.${count}.tiles_per_city`, "Tiles in a city"),
    ]),
  ),
  chart("limits", "Limits", "produce", [
    line("workers.per_slot", "Workers on a slot"),
    line("workers.max_held", "Workers that a player holds"),
    line("goods.storage", "Goods on a factory"),
    line("rewards.per_pile", "Rewards in a pile"),
    line("rewards.extra_tiles", "Extra x2 tiles"),
    ...LEVELS.map((level) => line(`levels.${level}.knowledge`, `Knowledge for level ${level}`)),
  ]),
  chart("scoring", "Scoring", "star", [
    line("cities.foreign", "Foreign numbers"),
    line("transport.ship_vp", "VP for a ship"),
    line("transport.ship_places", "Places that ships score for"),
    line("transport.train_influence", "Influence of a train"),
    line("transport.trains_need_tile", "Trains count", {
      choices: [
        [true, "only with a tile"],
        [false, "always"],
      ],
    }),
    line("achievements.yen_per_unit", "Yen for a unit", YEN),
    line("achievements.contracts_per_unit", "Contracts for a unit"),
  ]),
  productLevels(),
];
