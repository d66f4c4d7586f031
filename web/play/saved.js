// The lists of games and analyses.

import { card, download, folded, note, once, quietButton } from "../common/controls.js";
import { h } from "../common/dom.js";
import { counted, named } from "../common/words.js";
import { deleteGame, savedGames } from "../library/games.js";
import { change, library } from "../library/host.js";
import { namesOf } from "./seats.js";

/** @import { Game } from "../library/games.js" */

const IN_SIGHT = 8;

/** @param {Pick<Game, "id" | "kind">} game */
export const addressOf = ({ kind, id }) => `#${kind}/${encodeURIComponent(id)}`;

/** @param {Pick<Game, "id" | "kind">} game */
export function open(game) {
  location.hash = addressOf(game);
}

/** @param {Pick<Game, "id" | "record">} game */
export const downloadRecord = ({ id, record }) => download(`nippon-${id}.txt`, record);

/** @param {string} title @param {Game["kind"]} kind */
export function savedCard(title, kind) {
  const items = savedGames().flatMap((game) => (game.kind === kind ? savedItem(game) : []));
  const deleted = library.deleted.filter((game) => game.kind === kind).sort((one, other) => other.saved - one.saved);
  const older = items.splice(IN_SIGHT);
  return card(
    title,
    items.length ? h("ul.library", items) : note("None yet. Each is saved after every click."),
    older.length > 0 && folded(`${older.length} older`, h("ul.library", older)),
    deleted.length > 0 &&
      h(
        "details",
        { open: deleted.some(({ id }) => id === justDeleted) },
        h("summary", counted(deleted.length, kind === "analyse" ? "deleted file" : "deleted game")),
        h("ul.library", deleted.map(deletedItem)),
      ),
    note("They are ordinary records in ", h("code.library-folder", library.folder), ", which the terminal opens too."),
  );
}

let justDeleted = "";

/** @param {Game} game */
function savedItem(game) {
  const fault = library.entries.get(game.id)?.fault;
  const remove = () => {
    justDeleted = game.id;
    return deleteGame(game.id);
  };
  return h(
    "li",
    { key: game.id },
    fault
      ? h("div", h("b", `${game.id}.txt`), h("small.library-fault", fault))
      : h("a", { href: addressOf(game), title: `${game.id}.txt` }, described(game)),
    quietButton("Download", () => downloadRecord(game)),
    quietButton("Delete", once(remove)),
  );
}

/** @param {Game} game */
const deletedItem = (game) =>
  h(
    "li",
    { key: game.id },
    h("div", described(game)),
    quietButton(
      "Restore",
      once(() => change("restore_game", { id: game.id })),
    ),
  );

/** @param {Game} game */
function described({ id, seats, summary, saved }) {
  const when = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const names = namesOf(seats).map((name, seat) => [seat > 0 && " \u00b7 ", h("bdi", name)]);
  return [h("b", names.length ? names : id), h("small", named(summary, namesOf(seats))), h("small", when)];
}
