// A game at a real table: as any other, but its draws are typed in, and what has drifted can be put right.

import { misfits } from "../board/log.js";
import { turnCard, turnKeys } from "../board/turn.js";
import { button, mainButton, once, quietButton } from "../common/controls.js";
import { attempt, h } from "../common/dom.js";
import { forget, keep, recall } from "../common/preferences.js";
import { counted } from "../common/words.js";
import { isStale } from "../library/games.js";
import { sittingScreen } from "../play/screen.js";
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

  /** @param {import("../play/sitting.js").Edit} correction */
  async function correct(correction) {
    const request = { record: game.record, components, turn_number: amending, ...correction };
    const corrected = await call("RulesService/CorrectRecord", request);
    const { turns_dropped, reason } = corrected;
    const what = turns_dropped ? `the last ${counted(turns_dropped, "turn")}` : "what no longer fits";
    if (reason && !confirm(`This takes back ${what}. The record keeps it, for Redo:\n${misfits(reason, board.names)}`))
      return;
    sitting.keep(corrected);
    await backToTheGame();
  }

  /** @param {Api.Position | undefined} table @param {import("./editor.js").Cursor} [cursor] */
  async function edit(table, cursor) {
    sitting.close();
    const set = await call("RulesService/GetComponents", { components });
    /** @type {import("./editor.js").Draft} */
    const draft = { position: /** @type {Api.Position} */ (structuredClone(table)), task: "correction", cursor };
    const opened = new Editor(draft, components, set, board.names, () =>
      keep(DRAFT, { ...draft, record: game.record }),
    );
    if (!cursor) Object.assign(opened.stage, board.stage, board.stage.front === "more" && { front: board.stage.left });
    if (opened.stage.right === "score") opened.stage.show(`seat-${opened.stage.seat}`);
    await opened.check();
    editor = opened;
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
    sitting.scoring = undefined;
    await board.show({ position, status, open: true });
  }

  /** @param {Api.RecordedTurn} turn */
  const turnTools = (turn) =>
    h(
      "div",
      quietButton("Correct", () => amend(turn, false), { "aria-label": `Correct turn ${turn.number}` }),
      turn.events.some((event) => event.workers_drawn) && quietButton("Correct its draw", () => amend(turn, true)),
    );

  /** @returns {import("../play/screen.js").Additions} */
  function additions() {
    const tools = button("Correct", () => edit(sitting.history?.position), { "aria-label": "Correct the table" });
    if (amending === undefined) {
      const atRandom = button("At random", () => board.busy || sitting.play(undefined, "random"));
      const dock = draw()?.view((workers) => board.busy || sitting.play(undefined, workers), [atRandom, tools]);
      return { dock, tools, turnTools };
    }
    const cancel = button("Cancel", backToTheGame);
    const dock = [
      h("p.amending", `Correcting ${draw() ? "the draw after " : ""}turn ${amending}`),
      draw()?.view((workers) => correct({ draw: { workers } }), cancel) ??
        turnCard(board, (turn) => correct({ turn }), { tools: cancel }),
    ];
    // Undo stays within the correction, so that it never changes which turn that replaces.
    return { dock, turnTools, undo: () => (board.turn ? board.setSteps([]) : backToTheGame()) };
  }

  const playing = sittingScreen(sitting, info, additions);
  const kept = recall(DRAFT);
  attempt(() => (kept?.record === game.record ? edit(kept.position, kept.cursor) : sitting.load()));
  return {
    view: () =>
      editor?.view(
        mainButton(
          "Save",
          once(() => correct({ position: editor?.position })),
          { disabled: !editor.sound },
        ),
        button("Cancel", backToTheGame),
      ) ?? playing.view(),
    close() {
      sitting.close();
      editor?.close();
    },
    restyled: () => (editor ? editor.check() : board.showAgain()),
    stored: () => isStale(game) && backToTheGame(),
    pressed: (event) => !editor && (draw() ? draw()?.pressed(event) : turnKeys(board, event)),
  };
}
