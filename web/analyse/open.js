// Opening a record or a position.

import { button, card, encoded, field, fileButton, mainButton, menuField, note, row } from "../common/controls.js";
import { h, tell } from "../common/dom.js";
import { named } from "../common/words.js";
import { offeredSets, setOfFile } from "../library/boxes.js";
import { addGame } from "../library/games.js";
import { open, savedCard } from "../play/saved.js";
import { namesOf, PERSON } from "../play/seats.js";
import { call, Refusal } from "../service/connect.js";

/** The controls for a file or pasted text. @param {Api.GetInfoResponse} info */
export function opener(info) {
  /** @type {[string, string][]} */
  const sets = [
    ["", "The set that it names"],
    ...offeredSets().map(({ source, label }) => /** @type {[string, string]} */ ([JSON.stringify(source), label])),
  ];
  const chosen = { set: "", text: "", game: 1 };

  /** The file that holds several games. @type {{blob: Blob, name: string} | undefined} */
  let several;

  /** @param {Blob} blob @param {string} name */
  async function read(blob, name, game_number = 0) {
    try {
      const file = await encoded(blob, info.limits.max_text_bytes);
      const source = chosen.set ? JSON.parse(chosen.set) : await setOfFile(file, game_number);
      const game = await call("RulesService/ReadRecord", { file, components: source, game_number });
      const { record, names, status } = game;
      const components = source ?? { name: game.components.name };
      const seats = names.map((each) => ({ ...PERSON, name: each }));
      addEventListener("hashchange", () => tell(game.warnings.join("\n")), { once: true });
      open(addGame({ kind: "analyse", record, components, seats, summary: named(status.text, namesOf(seats)) }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!game_number) several = error.faults[0]?.field === "game_number" ? { blob, name } : undefined;
      tell(`${name}: ${error.message.replace(/^(file|game_number): /gm, "")}`, true);
    }
  }

  return () => [
    field(
      "Paste a record, or a position's JSON",
      h("textarea", { rows: 7, spellcheck: "false", oninput: (event) => (chosen.text = event.target.value) }),
    ),
    menuField("Components", sets, chosen.set, (set) => (chosen.set = set)),
    row(
      mainButton("Open the text", () => read(new Blob([chosen.text]), "The pasted text"), {
        disabled: !chosen.text.trim(),
      }),
      fileButton("Open a file", (file) => read(file, file.name)),
    ),
    several &&
      row(
        field(
          "Which game",
          h("input", {
            type: "number",
            min: 1,
            value: 1,
            oninput: (event) => (chosen.game = event.target.valueAsNumber),
          }),
        ),
        button("Open this game", () => several && read(several.blob, several.name, chosen.game || 1)),
      ),
  ];
}

/** @param {Api.GetInfoResponse} info @returns {import("../main.js").Screen} */
export function openScreen(info) {
  const controls = opener(info);
  return {
    view: () =>
      h(
        "div.sheet",
        h("h1", "Analyse"),
        note("Step through a game, try other turns, watch the search rank them, and have every turn reviewed."),
        h("div.columns", card("Open a game", controls()), savedCard("Your analyses", "analyse")),
      ),
  };
}
