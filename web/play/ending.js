// The end of a game: who won, and what to do next.

import { badge, button, note, once, row } from "../common/controls.js";
import { h } from "../common/dom.js";
import { counted, named } from "../common/words.js";
import { addGame } from "../library/games.js";
import { call } from "../service/connect.js";
import { nextRung } from "./ladder.js";
import { addressOf, open } from "./saved.js";
import { isBot, namesOf, Seating } from "./seats.js";

/** @import { Game } from "../library/games.js" */

/** @param {import("./sitting.js").Sitting} sitting @param {Api.GetInfoResponse} info */
export function endCard({ board, game }, info) {
  if (!board.scene?.status.finished) return undefined;
  const { position, status } = board.scene;
  const { winners } = status;
  const { vp } = position.players[winners[0]];
  const names = winners.map((seat) => [badge(seat), h("bdi", board.names[seat])]);
  return h(
    "section.card.result",
    { role: "status" },
    note(`${winners.length > 1 ? "Winners" : "Winner"}, with ${vp} VP after ${counted(position.turns_played, "turn")}`),
    h("h2.mover", names),
    row(
      h(
        "a.button.primary",
        { href: `${addressOf({ ...game, kind: "analyse" })}/review`, "data-focus": true },
        "Review the game",
      ),
      h("a.button", { href: `#${game.kind}` }, "New game"),
    ),
    game.kind === "play" && rematch(game, info, winners),
  );
}

/** @param {Game} game @param {Api.GetInfoResponse} info @param {number[]} winners */
function rematch({ seats, components }, info, winners) {
  const bots = seats.filter(isBot);
  const won = winners.some((seat) => !isBot(seats[seat]));
  if (!bots.length || bots.length === seats.length) return undefined;
  const rung = nextRung(info, bots, won);
  /** @param {Game["seats"]} players */
  async function start(players) {
    const request = { players: players.length, components, names: players.map(({ name }) => name) };
    const { record, status } = await call("RulesService/NewGame", request);
    new Seating("play", info).seat(players);
    const summary = named(status.text, namesOf(players));
    open(addGame({ kind: "play", record, components, seats: players, summary }));
  }
  /** @param {string} label @param {Game["seats"]} players */
  const offer = (label, players) =>
    button(
      label,
      once(() => start(players)),
    );
  const others = rung && seats.map((seat) => (isBot(seat) ? { ...rung.seat, name: seat.name } : seat));
  return row(
    !(won && others) && offer("Play them again", seats),
    rung && others && offer(`${won ? "Next rung" : "One rung down"}: ${rung.label}`, others),
  );
}
