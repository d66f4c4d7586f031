// The first page: a new game, or an old one.

import { button, card, note } from "../common/controls.js";
import { h } from "../common/dom.js";
import { addGame } from "../library/games.js";
import { call } from "../service/connect.js";
import { open, savedCard } from "./saved.js";
import { Seating } from "./seats.js";

/** @param {Api.GetInfoResponse} info @returns {import("../main.js").Screen} */
export function lobby(info) {
  const seating = new Seating("play", info);
  let started = false;

  /** A double click starts one game. */
  async function start() {
    if (started) return;
    const { seats, components } = seating;
    const request = { players: seats.length, components, names: seats.map(({ name }) => name) };
    started = true;
    try {
      const { record, status } = await call("RulesService/NewGame", request);
      open(addGame({ kind: "play", record, components, seats, summary: status.text }));
    } catch (error) {
      started = false;
      throw error;
    }
  }

  return {
    view: () =>
      h(
        "div.sheet",
        h("div.hero", h("h1", "Play Nippon"), h("p", "Build an industry in Meiji Japan, against bots or each other.")),
        h(
          "div.columns",
          card(
            "New game",
            seating.view(),
            note(
              "The stand-in sets have made-up tracks, contracts and factories. For the printed ones, type in ",
              h("a", { href: "#box" }, "your own box"),
              ".",
            ),
            button("Start the game", start, { class: "primary large" }),
          ),
          savedCard("Your games", "play"),
        ),
      ),
  };
}
