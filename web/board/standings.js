// The strip above the board: how every player stands. A player's card brings their board into view.

import { badge, button } from "../common/controls.js";
import { h } from "../common/dom.js";
import { word } from "../common/words.js";

/** The VP that each seat last showed, and by how much they then changed. @type {WeakMap<object, [number, number][]>} */
const lastVp = new WeakMap();

/**
 * @param {import("./stage.js").Stage} stage @param {string[]} names
 * @param {{position: Api.Position, status?: Api.Status, score?: Api.Score}} table
 * @param {(seat: number) => unknown} [chosen]
 */
export function standings(stage, names, { position, status, score }, chosen = (seat) => stage.show(`seat-${seat}`)) {
  const last = lastVp.get(stage);
  /** @type {[number, number][]} */
  const now = position.players.map(({ vp }, seat) => {
    const [before, change] = last?.[seat] ?? [vp, 0];
    return [vp, vp === before ? change : vp - before];
  });
  lastVp.set(stage, now);
  return position.players.map(({ vp, yen, coal, workers }, seat) => {
    const change = now[seat][1];
    const moves = status?.finished ? status.winners.includes(seat) : seat === position.seat_to_move;
    const held = workers.map((colour) => h("i.dot", { class: word(colour) }));
    const ending = score && !status?.finished && `${score.seats[seat].total} if it ended`;
    return button(
      [
        h("span.who", badge(seat), h("bdi", names[seat])),
        h("b.vp", `${vp} VP`),
        h("span.means", `\u00a5${yen}`, h("span.roomy", ` \u00b7 ${coal} coal`), h("span.spacious", held)),
        ending && h("span.ending.roomy", ending),
        change !== 0 &&
          h("span.change", { key: vp, "aria-hidden": true }, change > 0 ? `+${change}` : `\u2212${-change}`),
      ],
      () => chosen(seat),
      { class: `standing seat-${seat}${moves ? " moves" : ""}`, "aria-pressed": stage.right === `seat-${seat}` },
    );
  });
}
