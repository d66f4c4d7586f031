// Letting the bot practise a box: its progress, and what came of it.

import { button, note, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { recall } from "../common/preferences.js";
import { capital, counted, percent, signed } from "../common/words.js";
import { ask, change, library } from "../library/host.js";

/** @import { Box, Fit } from "../library/host.js" */

const MINUTES = 5;
const PLAYERS = [2, 3, 4];

/** @param {Box} box @param {number} players */
const teach = ({ source }, players) => change("start_fit", { components: source, players, minutes: MINUTES });

/** For as many players as the last game had. @param {Box} box */
export async function teachIfNew(box) {
  const latest = [...library.entries.values()].map(({ game }) => game).filter(({ kind }) => kind !== "analyse");
  const seats = latest.sort((one, other) => other.saved - one.saved)[0]?.seats.length;
  const players = seats || (recall("seating.play")?.players ?? PLAYERS[0]);
  const { learnt } = await ask("get_box", { name: box.name });
  if (!learnt.includes(players)) await teach(box, players);
}

/** @param {Box} box @param {number[]} learnt the numbers of players for which the bot has weights of this very box */
export function fitView(box, learnt) {
  const fit = library.fit?.fingerprint === box.fingerprint ? library.fit : undefined;
  if (fit?.state === "running") return progress(fit);
  const teaching = (/** @type {number} */ players) =>
    button(`${learnt.includes(players) ? "\u2713 " : ""}${players} players`, () => teach(box, players), {
      "aria-label": `Practise for ${players} players${learnt.includes(players) ? ", which it has learnt" : ""}`,
    });
  return h(
    "div.box-fit",
    h("p", { role: "status" }, fit && outcome(fit)),
    note(`The bot plays a box better once it has practised it. Let it play itself for ${MINUTES} minutes with`),
    row(PLAYERS.map(teaching)),
  );
}

/** @param {Fit} fit */
const progress = ({ players, minutes, seconds, doing, games, gain }) =>
  h(
    "div.box-fit",
    h("p", { role: "status" }, `The bot is practising this box for ${players} players. You can play meanwhile.`),
    h("progress", { value: Math.min(seconds, 59 * minutes), max: 60 * minutes, "aria-label": "Practice" }),
    h(
      "div.spread",
      note(`${capital(doing)}; ${counted(games, "game")} played`, gain && `, and ${gained(gain)} so far`, "."),
      button("Stop", () => change("stop_fit", {})),
    ),
  );

/** @param {NonNullable<Fit["gain"]>} gain */
const gained = ({ lead, error }) => `${signed(lead)} VP a game (\u00b1${(2 * error).toFixed(1)})`;

/** @param {Fit} fit */
function outcome({ state, fault, players, games, gain }) {
  if (state === "failed") return `The bot could not practise: ${fault}.`;
  const played = `${state === "stopped" ? "Stopped after" : "It has played"} ${counted(games, "game")}.`;
  if (!gain) return `${played} It is not clearly better yet, so it plays as before. Practising again goes further.`;
  const match = `In ${gain.games} quick games against its former self it won ${percent(gain.win_rate)}`;
  return `${played} ${match}, where ${percent(1 / players)} would be even, with ${gained(gain)}. It plays so from now on.`;
}
