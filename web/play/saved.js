// The games that this browser keeps.

import { card, download, note, quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { forget, savedGames } from "../common/storage.js";
import { namesOf } from "./seats.js";

/** @import { Game } from "../common/storage.js" */

/** @param {Pick<Game, "id" | "kind">} game */
export function open({ kind, id }) {
  location.hash = `${kind}/${id}`;
}

/** @param {Pick<Game, "id" | "record">} game */
export const downloadRecord = ({ id, record }) => download(`nippon-${id}.txt`, record);

/** @param {string} title @param {Game["kind"]} kind */
export function savedCard(title, kind) {
  const games = savedGames().filter((game) => game.kind === kind);
  const items = games.map((game) => {
    const names = namesOf(game.seats);
    const remove = () => confirm(`Delete the game of ${names.join(" and ")}?`) && forget(`game.${game.id}`);
    const when = new Date(game.saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    return h(
      "li",
      { key: game.id },
      h(
        "a",
        { href: `#${kind}/${game.id}` },
        h("b", names.join(" \u00b7 ")),
        h("small", game.summary),
        h("small", when),
      ),
      quietButton("Download", () => downloadRecord(game)),
      quietButton("Delete", remove),
    );
  });
  const empty = note("None yet. They are kept in this browser after every click.");
  return card(title, games.length ? h("ul.saved", items) : empty);
}
