// A game at a real table: as any other, but its draws are typed in, and what has drifted can be put right.

import { turnCard, turnKeys } from "../board/turn.js";
import { button, mainButton, note, quietButton } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { forget, keep, recall } from "../common/preferences.js";
import { counted } from "../common/words.js";
import { isStale } from "../library/games.js";
import { sittingEvents, sittingView } from "../play/screen.js";
import { Sitting } from "../play/sitting.js";
import { call } from "../service/connect.js";
import { Draw } from "./draw.js";
import { Editor } from "./editor.js";

const DRAFT = "correction-draft";

/**
 * @param {Api.GetInfoResponse} info @param {import("../library/games.js").Game} game
 * @returns {import("../main.js").Screen}
 */
export function tableScreen(info, game) {
  const sitting = new Sitting(game);
  const { board } = sitting;
  const { components } = game;
  /** @type {Draw | undefined} */
  let typed;
  /** @type {Editor | undefined} */
  let editor;
  /** The number of the turn that is being entered again, or whose draw is. @type {number | undefined} */
  let amending;

  /** The draw that the board waits for. */
  function draw() {
    const status = board.scene?.status;
    if (typed?.status !== status) typed = status?.workers_to_draw ? new Draw(status, game.id) : undefined;
    return typed;
  }

  function backToTheGame() {
    editor?.close();
    editor = amending = undefined;
    forget(DRAFT);
    sitting.drafting = true;
    return sitting.load();
  }

  /** @param {Api.Calls["RulesService/CorrectRecord"]["request"]} correction */
  async function correct(correction) {
    const request = { record: game.record, components, turn_number: amending, ...correction };
    const corrected = await call("RulesService/CorrectRecord", request);
    const { turns_dropped, reason } = corrected;
    const what = turns_dropped ? `the last ${counted(turns_dropped, "turn")}` : "what no longer fits";
    if (reason && !confirm(`This takes back ${what}, and the record keeps it in comments:\n${reason}`)) return;
    sitting.keep(corrected);
    await backToTheGame();
  }

  /** @param {Api.Position | undefined} table */
  async function edit(table) {
    const set = await call("RulesService/GetComponents", { components });
    const position = /** @type {Api.Position} */ (structuredClone(table));
    sitting.close();
    const changed = () => keep(DRAFT, { record: game.record, position });
    editor = new Editor({ position, whole: true, components, set, names: board.names, changed });
    scrollTo(0, 0);
    await editor.check();
  }

  /** @param {Api.RecordedTurn} recorded @param {boolean} itsDraw */
  async function amend({ number, turn }, itsDraw) {
    sitting.close();
    const before = { record: game.record, components, after_turn: number - 1 };
    const { position, status } = itsDraw
      ? await call("RulesService/ApplyTurn", { ...before, turn, leave_draw_due: true })
      : await call("RulesService/GetPosition", before);
    amending = number;
    sitting.drafting = false;
    await board.show({ position, status, open: true });
  }

  function dock() {
    const cancel = button("Cancel", backToTheGame);
    if (amending === undefined) {
      const atRandom = button("At random", () => sitting.play(undefined, "random"));
      return draw()?.view((workers) => board.busy || sitting.play(undefined, workers), atRandom);
    }
    return [
      h("p.latest", `Correcting ${draw() ? "the draw after " : ""}turn ${amending}`),
      draw()?.view((workers) => correct({ draw: { workers } }), cancel) ??
        turnCard(board, (turn) => correct({ turn }), "Confirm", cancel),
    ];
  }

  /** @param {Api.RecordedTurn} turn */
  const turnTools = (turn) =>
    h(
      "div",
      quietButton("Correct", () => amend(turn, false), { "aria-label": `Correct turn ${turn.number}` }),
      turn.events.some((event) => event.workers_drawn) && quietButton("Correct its draw", () => amend(turn, true)),
    );

  function view() {
    if (!editor) {
      return sittingView(sitting, info, {
        dock: dock(),
        tools: button("Correct the table", () => edit(sitting.history?.position)),
        turnTools,
      });
    }
    const { position } = editor.given;
    return h(
      "div.sheet.wide",
      h("h1", "Correct the table"),
      note("Change what differs from the cardboard. The record keeps its turns, and notes the difference."),
      editor.view(
        mainButton("Correct it", () => correct({ position }), { disabled: !editor.sound }),
        button("Cancel", backToTheGame),
      ),
    );
  }

  const draft = recall(DRAFT);
  attempt(() => (draft?.record === game.record ? edit(draft.position) : sitting.load()));
  return {
    ...sittingEvents(sitting),
    view,
    stored: () => isStale(game) && backToTheGame(),
    pressed: (event) => !editor && (draw() ? draw()?.pressed(event) : turnKeys(board, event)),
  };
}
