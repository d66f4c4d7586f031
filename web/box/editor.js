// Going through a box, a few pieces at a time.

import { bullets, button, mainButton, menu, menuField, quietButton } from "../common/controls.js";
import { attempt, h, tell } from "../common/dom.js";
import { chooseBox, followRenaming, offeredSets } from "../library/boxes.js";
import { change, library } from "../library/host.js";
import { call, Refusal } from "../service/connect.js";
import { Draft, numbersOf, within } from "./draft.js";
import { teachIfNew } from "./fit.js";
import { elementOf, Form } from "./form.js";
import { icon, loadIcons } from "./icons.js";
import { pad } from "./pad.js";
import { CONFIRMED, sheetsOf } from "./sheets.js";

/** @import { Piece } from "./cardboard.js" */
/** @import { Sheet } from "./sheets.js" */

/** @param {import("../library/host.js").Box | undefined} box none for a new one @returns {import("../main.js").Screen} */
export function editorScreen(box) {
  const usualSet = { name: library.shipped[0] };
  const draft = new Draft(box?.name ?? "", async () => ({
    ...(await numbersOf(box?.source ?? usualSet)),
    name: box?.name ?? freeName(),
  }));
  /** @type {Form | undefined} */
  let form;
  let shown = 0;
  let saving = false;

  const sheets = () => sheetsOf(draft.numbers);
  const isDone = (/** @type {Sheet} */ { pieces }) => pieces.every(({ id }) => draft.checked.has(id));

  /** The piece with the most exact key for a remark. @param {Api.KeyNote} remark @param {Sheet[]} all */
  function ownerOf({ key }, all) {
    const fit = (/** @type {Piece} */ { keys }) => Math.max(...keys.map((own) => (within(key, own) ? own.length : 0)));
    const pieces = all.flatMap((sheet) => sheet.pieces).filter(fit);
    return pieces.sort((one, other) => fit(other) - fit(one))[0];
  }

  /** @param {number} index */
  function turnTo(index) {
    shown = Math.max(0, Math.min(sheets().length - 1, index));
    return form?.goToFirst();
  }

  function next() {
    draft.tick(...sheets()[shown].pieces.map(({ id }) => id));
    return shown < sheets().length - 1 ? turnTo(shown + 1) : save();
  }

  function undo() {
    const key = draft.undo() ?? "";
    const owner = ownerOf({ key: key.split(" ")[0], text: "" }, sheets());
    if (owner) shown = sheets().findIndex(({ pieces }) => pieces.some(({ id }) => id === owner.id));
    return form?.goTo(key.split(" ")[0]);
  }

  async function save() {
    if (saving) return;
    saving = true;
    try {
      if (!(await draft.keep())) return;
      const [fault] = (await draft.check()).faults;
      if (fault) throw await showFault(fault);
      const request = { json: JSON.stringify(draft.numbers), old: box?.name ?? "", old_revision: box?.revision ?? "" };
      const saved = await change("save_box", request);
      if (box) followRenaming(box.name, saved.name);
      else chooseBox(saved.name);
      await teachIfNew(saved);
      location.hash = "box";
    } finally {
      saving = false;
    }
  }

  /** @param {Api.KeyNote} fault */
  async function showFault(fault) {
    const all = sheets();
    const owner = ownerOf(fault, all);
    if (owner) await turnTo(all.findIndex(({ pieces }) => pieces.includes(owner)));
    elementOf(fault.key)?.focus();
    const where = owner?.title ?? (fault.key === "name" ? "The name" : fault.key);
    return new Refusal("invalid_argument", `The box is not saved yet. ${where}: ${fault.text}`);
  }

  async function discard() {
    if (!confirm(box ? "Drop your changes since the box was saved?" : "Drop all that you have typed in?")) return;
    await draft.discard();
    location.hash = "box";
  }

  /** @param {Api.ComponentsSource | undefined} source */
  async function copyFrom(source) {
    const numbers = source && { ...(await numbersOf(source)), name: draft.numbers.name };
    if (!numbers) return;
    draft.edit("everything", () => Object.assign(draft, { numbers }));
    tell("Every number has been replaced. Undo takes that back.");
  }

  /** @param {Form} filling @param {Piece} piece @param {Sheet[]} all */
  function pieceView(filling, piece, all) {
    const { id, title, picture, kind, face } = piece;
    const isChecked = draft.checked.has(id);
    const about = (/** @type {Api.KeyNote[] | undefined} */ remarks) =>
      (remarks ?? []).flatMap((remark) => (ownerOf(remark, all) === piece ? remark.text : []));
    return h(
      "section.box-piece",
      { key: id, "data-look": kind, "data-part": id, "data-checked": isChecked, "aria-label": title },
      h("h3", icon(picture), h("span", title), isChecked && h("span.box-tick", { role: "img", "aria-label": "done" })),
      face(filling),
      bullets(about(draft.verdict?.faults), "faults"),
      // While a row is being typed over, it may well fall or jump.
      bullets(isChecked ? about(draft.verdict?.doubts) : [], "doubts"),
    );
  }

  /** @param {Sheet[]} all */
  function contents(all) {
    const faulty = draft.verdict?.faults.map((fault) => ownerOf(fault, all)) ?? [];
    /** @param {Sheet} sheet */
    const stateOf = (sheet) =>
      sheet.pieces.some((piece) => faulty.includes(piece)) ? "faulty" : isDone(sheet) ? "done" : "";
    const marks = { faulty: "\u2717 ", done: "\u2713 ", "": "" };
    /** @type {[number, string][]} */
    const titles = all.map((sheet, index) => [index, marks[stateOf(sheet)] + sheet.title]);
    return h(
      "div.box-contents",
      { role: "navigation", "aria-label": "The parts of the box" },
      menu(titles, shown, turnTo, { "aria-label": "Part of the box" }),
      all.map((sheet, index) => [
        sheet.group !== all[index - 1]?.group && h("small", sheet.group),
        button(
          [icon(sheet.pieces[0].picture), h("span", sheet.title), h("i", marks[stateOf(sheet)])],
          () => turnTo(index),
          {
            class: stateOf(sheet),
            "aria-current": index === shown ? "step" : undefined,
          },
        ),
      ]),
    );
  }

  /** @param {Sheet[]} all */
  function top(all) {
    const pieces = all.flatMap((sheet) => (sheet.group === CONFIRMED ? [] : sheet.pieces));
    const done = pieces.filter(({ id }) => draft.checked.has(id)).length;
    return h(
      "div.box-top",
      h("input", {
        id: "cell name",
        type: "text",
        value: draft.numbers.name,
        "aria-label": "Name of the box",
        "data-fault": draft.verdict?.faults.some(({ key }) => key === "name"),
        oninput: ({ target }) => draft.set("name", target.value),
      }),
      h(
        "div.box-progress",
        h("div.box-bar", { style: `--done: ${(100 * done) / pieces.length}%` }),
        h("small", `${done} of ${pieces.length} pieces`),
      ),
      quietButton("Undo", undo, { disabled: !draft.canUndo }),
      mainButton("Save", save, { disabled: saving }),
    );
  }

  function view() {
    const filling = form;
    if (!filling) return undefined;
    const all = sheets();
    const sheet = all[shown];
    const isLast = shown === all.length - 1;
    filling.cells.clear();
    const pieces = sheet.pieces.map((piece) => pieceView(filling, piece, all));
    /** @type {[Api.ComponentsSource | undefined, string][]} */
    const sets = offeredSets().map(({ source, label }) => [source, label]);
    sets.unshift([undefined, "Choose a set\u2026"]);
    return h(
      "div.box-editor",
      { onkeydown: pressed },
      top(all),
      contents(all),
      h(
        "div.box-table",
        { key: shown },
        h("h1", sheet.title),
        h("p.box-hint", sheet.hint),
        h("div.box-pieces", pieces),
        isLast &&
          h(
            "div.box-piece.row",
            menuField("Take every number from", sets, undefined, copyFrom, { key: draft.numbers }),
            button("Drop what is not saved", discard),
          ),
      ),
      h(
        "div.box-dock",
        pad(filling),
        h(
          "div.box-turning",
          button("Back", () => turnTo(shown - 1), { disabled: !shown }),
          h("small.for-keys", "Or type: Enter goes on, a semicolon ends a row, and Page Down turns."),
          button(isLast ? "Save the box" : `Next: ${all[shown + 1].title}`, next, {
            "data-stop": true,
            class: !filling.cursor && "primary",
          }),
        ),
      ),
    );
  }

  /** @param {KeyboardEvent} event */
  function pressed(event) {
    const step = { PageDown: 1, PageUp: -1 }[event.key];
    const shortcut = (event.ctrlKey || event.metaKey) && !event.shiftKey && { s: save, z: undo }[event.key];
    if (!step && !shortcut) return undefined;
    event.preventDefault();
    return shortcut ? shortcut() : turnTo(shown + Number(step));
  }

  attempt(async () => {
    const [guide, usual] = await Promise.all([
      call("RulesService/GetComponentsGuide", {}),
      numbersOf(usualSet),
      draft.load(),
      loadIcons(),
    ]);
    form = new Form(draft, guide, usual);
    await turnTo(sheets().findIndex((sheet) => !isDone(sheet) && sheet.group !== CONFIRMED));
  });
  return { view };
}

function freeName() {
  const taken = library.boxes.own.map(({ name }) => name);
  const names = ["my-box", ...taken.map((_, index) => `my-box-${index + 2}`)];
  return names.find((name) => !taken.includes(name));
}
