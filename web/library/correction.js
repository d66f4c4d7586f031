// The offer to go on with the corrected numbers of a game's box.

import { bullets, button, folded, mainButton, note, row } from "../common/controls.js";
import { h, tell } from "../common/dom.js";
import { counted } from "../common/words.js";
import { open } from "../play/saved.js";
import { addGame, savedGame, updateGame } from "./games.js";
import { ask, library } from "./host.js";

/** @import { Game } from "./games.js" */
/** @import { Correction } from "./host.js" */

let busy = false;

/** Nothing, unless the box has been corrected since the game took its numbers. @param {Game} game */
export function correctionOffer(game) {
  const entry = library.entries.get(game.id);
  const correction = entry?.correction;
  if (!correction || entry.game.declined === correction.fingerprint) return undefined;
  const { name, changes, fingerprint } = correction;
  return h(
    "section.card.correction",
    { key: "correction", "aria-label": "Corrected numbers" },
    folded(
      [h("b", h("bdi", name)), ` has been corrected: ${counted(changes.length, "change")}`],
      bullets(changes),
      note("The game's turns are played again with the new numbers."),
    ),
    row(
      mainButton("Use the new numbers", () => goOn(game.id, correction), { disabled: busy }),
      button("Keep the old", () => updateGame(game, { declined: fingerprint })),
    ),
  );
}

/** It works on a copy, so the screen finds its own game out of date and begins anew.
 * @param {string} id @param {Correction} correction */
async function goOn(id, { source, fingerprint }) {
  const asked = savedGame(id);
  if (!asked || busy) return;
  busy = true;
  try {
    const { record, summary, misfit } = await ask("renumber", {
      record: asked.record,
      old: asked.components,
      new: source,
    });
    const game = savedGame(id);
    if (game?.record !== asked.record) return tell("A turn was played meanwhile. Press it again.", true);
    const corrected = { record, summary, components: source, steps: [] };
    if (misfit) {
      const question = `The turns so far do not fit the corrected numbers:\n${misfit}\n\n`;
      if (!confirm(`${question}Go on from the table as it stands, in a new game? This one stays in your list.`)) return;
      updateGame(game, { declined: fingerprint });
      open(addGame({ kind: game.kind, seats: game.seats, seed: game.seed, ...corrected }));
    } else {
      updateGame(game, corrected);
      Object.assign(library.entries.get(id) ?? {}, { correction: null });
      library.changed();
    }
  } finally {
    busy = false;
  }
}
