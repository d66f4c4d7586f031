// Scorings and the final score, broken down.

import { badge, note } from "../common/controls.js";
import { h } from "../common/dom.js";
import { capital, PLACES, word } from "../common/words.js";

/** @import { Content } from "../common/dom.js" */

/** @param {[string, Content[]][]} rows @param {Content[]} totals @param {string[]} names */
export function seatTable(rows, totals, names) {
  /** @param {[string, Content[]]} cells @param {number} index */
  const line = ([name, cells], index) =>
    h(
      "tr",
      { style: `--order: ${index}` },
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", cell)),
    );
  const heads = names.map((name, seat) => h("th", { scope: "col", title: name }, badge(seat)));
  return h(
    "table.figures",
    h("thead", h("tr", h("th", { scope: "col" }, "VP"), heads)),
    h("tbody", rows.map(line)),
    h("tfoot", line(["Total", totals], rows.length)),
  );
}

/** @param {number} vp @param {string} how @param {string} [title] */
const explained = (vp, how, title) => h("span", { title }, h("small", how), ` ${vp}`);

/** @param {Api.Standing} standing */
const reason = ({ place, influence, ship_vp }) =>
  [place && `${PLACES[place - 1]} with influence ${influence}`, ship_vp && `${ship_vp} VP for ships`]
    .filter(Boolean)
    .join(", and ");

/** @param {Api.RegionScore} region @returns {[string, Content[]]} */
const regionRow = ({ region, seats }) => [
  `Region ${region}`,
  seats.map((each) => explained(each.place_vp + each.ship_vp, PLACES[each.place - 1] ?? "", reason(each))),
];

/** @param {{regions: Api.RegionScore[], vp: number[]}} scoring @param {string[]} names */
export const scoringTable = ({ regions, vp }, names) => [
  seatTable(regions.map(regionRow), vp, names),
  note(`Foreign influence, by region: ${regions.map(({ foreign }) => foreign).join(", ")}.`),
];

/** A scoring on the map: what each region pays, one after the other. @param {Api.Scoring} scoring */
export const ribbons = ({ number, regions }) =>
  h(
    "div.ribbons",
    { key: number },
    regions.map(({ region, seats, foreign }, index) => {
      const paid = seats.map((standing, seat) => ({ ...standing, seat })).filter((each) => each.place || each.ship_vp);
      const lines = paid
        .sort((one, other) => other.place_vp - one.place_vp)
        .map((each) =>
          h(
            "p",
            { title: reason(each) },
            badge(each.seat),
            each.place ? `${PLACES[each.place - 1]} with ${each.influence}` : "ships",
            h("b", `+${each.place_vp + each.ship_vp}`),
          ),
        );
      return h(
        "div",
        { style: `--order: ${index}` },
        h("h3", `Region ${region}`, foreign > 0 && h("small", `foreign ${foreign}`)),
        lines.length ? lines : note("Nobody scores."),
      );
    }),
  );

/** @param {Api.Score} score @param {string[]} names */
export function finalScore({ seats, regions }, names) {
  /** @type {[string, Content[]][]} */
  const achievements = seats[0].achievements.map(({ achievement }, index) => [
    capital(word(achievement)),
    seats
      .map((seat) => seat.achievements[index])
      .map(({ vp, units, multiplier }) => explained(vp, vp ? `${units}\u00d7${multiplier}` : "")),
  ]);
  /** @type {[string, Content[]][]} */
  const rows = [
    ["Earned", seats.map(({ earned }) => earned)],
    ...regions.map(regionRow),
    ["Wages", seats.map(({ unpaid_wages }) => unpaid_wages)],
    ...achievements,
  ];
  const totals = seats.map(({ total }) => total);
  return h("section.final", h("h2", "Final score"), seatTable(rows, totals, names));
}
