// Beginning a game at a real table: who plays, and what lies there.

import { button, card, mainButton, note, once, row } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { forget, keep, recall } from "../common/preferences.js";
import { named } from "../common/words.js";
import { addGame } from "../library/games.js";
import { open, savedCard } from "../play/saved.js";
import { namesOf, Seating } from "../play/seats.js";
import { call } from "../service/connect.js";
import { Editor, startOf } from "./editor.js";

/**
 * @typedef {import("./editor.js").Draft & Players} Draft a table that is being entered
 * @typedef {{components: Api.ComponentsSource, seats: import("../library/games.js").Seat[]}} Players
 */

const DRAFT = "table-draft";

/** @param {Api.GetInfoResponse} info @returns {import("../main.js").Screen} */
export function startScreen(info) {
  const seating = new Seating("table", info);
  const kept = recall(DRAFT);
  /** @type {Draft | undefined} */
  let draft = kept && { task: kept.whole ? "under way" : "set-up", ...kept };
  /** @type {Editor | undefined} */
  let editor;

  /** @param {Draft} entered */
  async function edit(entered) {
    const set = await call("RulesService/GetComponents", { components: entered.components });
    draft = entered;
    editor = new Editor(entered, entered.components, set, namesOf(entered.seats), () => keep(DRAFT, entered));
    await editor.check();
  }

  /** A new game gives the shape of a table; what chance put there is taken off again. @param {Draft["task"]} task */
  async function begin(task) {
    const { seats, components } = seating;
    const [{ position }, set] = await Promise.all([
      call("RulesService/NewGame", { players: seats.length, components }),
      call("RulesService/GetComponents", { components }),
    ]);
    const tiles = task === "set-up" ? JSON.parse(set.json).rewards.per_pile : 0;
    for (const city of position.cities) city.slots = [];
    for (const group of [...position.slots, ...position.rows]) group.workers = [];
    for (const pile of position.rewards) Object.assign(pile, { yen: tiles, coal: tiles, blueprints: tiles });
    await edit({ position, task, components, seats });
  }

  function discard() {
    editor?.close();
    forget(DRAFT);
    draft = editor = undefined;
  }

  /** @param {Draft} entered */
  async function start(entered) {
    const { components, seats } = entered;
    const request = { ...startOf(entered), components, names: seats.map(({ name }) => name) };
    const { record, status } = await call("RulesService/StartRecord", request);
    open(addGame({ kind: "table", record, components, seats, summary: named(status.text, namesOf(seats)) }));
    forget(DRAFT);
  }

  const front = () => [
    h("h1", "At a real table"),
    note("Play on the cardboard, copy each turn here, and let the bot take a seat or give hints."),
    h(
      "div.columns",
      card(
        "Who plays",
        seating.view(),
        row(
          mainButton("Enter a set-up", () => begin("set-up")),
          button("Enter a game under way", () => begin("under way")),
        ),
      ),
      h(
        "div.stack",
        savedCard("Your tables", "table"),
        card(
          "From a phone",
          note(
            "On the computer, run ",
            h("code", "nippon web --host 0.0.0.0"),
            ". It prints a link with a token: open that on a phone in the same network.",
          ),
        ),
      ),
    ),
  ];

  function view() {
    const entered = draft;
    if (!entered) return h("div.sheet", front());
    return editor?.view(
      mainButton(
        "Start",
        once(() => start(entered)),
        { disabled: !editor.sound },
      ),
      button("Discard", () => confirm("Discard what you have entered?") && discard()),
    );
  }

  attempt(() => draft && edit(draft));
  return { view, close: () => editor?.close(), restyled: () => editor?.check() };
}
