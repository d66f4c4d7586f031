// Opening a record or a position.

import { button, card, encoded, field, fileButton, menu, note, row } from "../common/controls.js";
import { h, tell } from "../common/dom.js";
import { addGame, savedBoxes } from "../common/storage.js";
import { open, savedCard } from "../play/saved.js";
import { PERSON, setOptions } from "../play/seats.js";
import { call, Refusal } from "../service/connect.js";

/** The controls for a file or pasted text. @param {Api.GetInfoResponse} info */
export function opener(info) {
  /** @type {[string, string][]} */
  const sets = [["", "The set that it names"], ...setOptions(info)];
  const chosen = { set: "", text: "" };

  /** @param {Blob} blob @param {string} name */
  async function read(blob, name) {
    try {
      const file = await encoded(blob, info.limits.max_text_bytes);
      const source = chosen.set ? JSON.parse(chosen.set) : ownBoxIn(await blob.text());
      const game = await call("RulesService/ReadRecord", { file, components: source });
      const components = source ?? { name: game.components.name };
      const seats = game.position.players.map(() => PERSON);
      addEventListener("hashchange", () => tell(game.warnings.join("\n")), { once: true });
      open(addGame({ kind: "analyse", record: game.record, components, seats, summary: game.status.text }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      tell(`${name}: ${error.message.replace(/^file: /gm, "")}`, true);
    }
  }

  return () => [
    field(
      "Paste a record, or a position's JSON",
      h("textarea", { rows: 7, spellcheck: "false", oninput: (event) => (chosen.text = event.target.value) }),
    ),
    field(
      "Components",
      menu(sets, chosen.set, (set) => (chosen.set = set)),
    ),
    row(
      button("Open the text", () => read(new Blob([chosen.text]), "The pasted text"), {
        class: "primary",
        disabled: !chosen.text.trim(),
      }),
      fileButton("Open a file", (file) => read(file, file.name)),
    ),
  ];
}

/** The service knows its own sets by name, but not those in this browser. @param {string} text */
function ownBoxIn(text) {
  const box = savedBoxes().find(({ name, fingerprint }) => text.includes(name) && text.includes(fingerprint));
  return box && { json: box.json };
}

/** @param {Api.GetInfoResponse} info @returns {import("../main.js").Screen} */
export function openScreen(info) {
  const controls = opener(info);
  return {
    view: () =>
      h(
        "div.sheet",
        null,
        h("h1", null, "Analyse"),
        note("Step through a game, try other turns, watch the search rank them, and have every turn reviewed."),
        h("div.columns", null, card("Open a game", controls()), savedCard("Your analyses", "analyse")),
      ),
  };
}
