// Scorings and the final score, broken down.

import { badge, note } from "../common/controls.js";
import { h } from "../common/dom.js";
import { PLACES, word } from "../common/words.js";

/** @import { Content } from "../common/dom.js" */

/** @param {string} corner @param {[string, Content[]][]} rows @param {Content[]} totals */
export function seatTable(corner, rows, totals) {
  /** @param {string} name @param {Content[]} cells */
  const line = (name, cells) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", cell)),
    );
  const heads = totals.map((_, seat) => h("th", { scope: "col" }, badge(seat)));
  return h(
    "table.figures",
    h("thead", h("tr", h("th", { scope: "col" }, corner), heads)),
    h(
      "tbody",
      rows.map(([name, cells]) => line(name, cells)),
    ),
    h("tfoot", line("Total", totals)),
  );
}

/** @param {number} vp @param {string} how */
const explained = (vp, how) => [vp, h("small", how)];

/** @param {Api.RegionScore} region @returns {[string, Content[]]} */
const regionRow = ({ region, seats }) => [
  `Region ${region}`,
  seats.map(({ place, influence, place_vp, ship_vp }) =>
    explained(
      place_vp + ship_vp,
      [place && `${PLACES[place - 1]} with ${influence}`, ship_vp && `ships ${ship_vp}`].filter(Boolean).join(", "),
    ),
  ),
];

/** @param {{regions: Api.RegionScore[], vp: number[]}} scoring */
export const scoringTable = ({ regions, vp }) => [
  seatTable("VP", regions.map(regionRow), vp),
  note(`Foreign influence, by region: ${regions.map(({ foreign }) => foreign).join(", ")}.`),
];

/** @param {Api.Score} score */
export function finalTable({ seats, regions }) {
  /** @type {[string, Content[]][]} */
  const achievements = seats[0].achievements.map(({ achievement }, index) => [
    `Achievement: ${word(achievement)}`,
    seats
      .map((seat) => seat.achievements[index])
      .map((each) => explained(each.vp, `${each.units} x${each.multiplier}`)),
  ]);
  return seatTable(
    "VP",
    [
      ["Before the third scoring", seats.map(({ earned }) => earned)],
      ...regions.map(regionRow),
      ["Unpaid wages", seats.map(({ unpaid_wages }) => unpaid_wages)],
      ...achievements,
    ],
    seats.map(({ total }) => total),
  );
}
