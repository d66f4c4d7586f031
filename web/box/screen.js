// The numbers of the user's own box, checked by the service as they are typed.

import {
  bullets,
  button,
  download,
  encoded,
  field,
  fileButton,
  footer,
  Latest,
  mainButton,
  menuField,
  note,
  row,
} from "../common/controls.js";
import { attempt, h, redraw, tell } from "../common/dom.js";
import { forget, keep, recall } from "../common/preferences.js";
import { chooseBox, offeredSets } from "../library/boxes.js";
import { change, library } from "../library/host.js";
import { call, pause, Refusal } from "../service/connect.js";
import { control, entry, title, withoutAbsentEffects } from "./fields.js";

const DRAFT = "form-draft";
const CHECK_AFTER_MS = 200;
const NOT_NUMBERS = ["format", "name", "provenance"];
const SURENESS = /** @type {const} */ ([
  ["stand_in", "Stand-ins", "These are made up. Replace them with what your box has."],
  ["likely", "Probably right", "Compare these with your box."],
]);

/** Whether one key is the other, or lies within it. @param {string} key @param {string} outer */
const within = (key, outer) => key === outer || key.startsWith(`${outer}.`) || key.startsWith(`${outer}[`);

/** @param {Api.GetInfoResponse} info @returns {import("../main.js").Screen} */
export function boxScreen(info) {
  const checking = new Latest();
  /** @type {any} */
  let numbers = recall(DRAFT);
  /** @type {Api.CheckComponentsResponse | undefined} */
  let checked;
  let current = false;
  let showsAll = false;
  /** @type {import("./fields.js").Form | undefined} */
  let form;

  async function check() {
    const signal = checking.start();
    current = false;
    keep(DRAFT, numbers);
    await pause(CHECK_AFTER_MS, signal);
    checked = await call("RulesService/CheckComponents", { components: { json: JSON.stringify(numbers) } }, signal);
    current = true;
  }

  /** @param {Api.ComponentsSource} components @param {string} origin */
  async function startFrom(components, origin) {
    const { faults, json } = await call("RulesService/CheckComponents", { components });
    if (faults.length)
      throw new Refusal("invalid_argument", faults.map((fault) => `${origin}: ${said(fault)}`).join("\n"));
    const unsaved =
      numbers &&
      recall("form-edited") &&
      !library.boxes.own.some((box) => box.fingerprint === checked?.components.fingerprint);
    if (unsaved && !confirm("Replace what you have typed? It has not been saved.")) return;
    numbers = withoutAbsentEffects(JSON.parse(json));
    if (components.name) numbers.name = "my-box";
    forget("form-edited");
    await check();
  }

  function changed() {
    keep("form-edited", true);
    return check();
  }

  /** @param {Api.CheckComponentsResponse} sound */
  async function save({ components: { name }, json }) {
    const old = library.boxes.own.find((box) => box.name === name);
    await change("save_box", { json, old: old?.name ?? "", old_revision: old?.revision ?? "" });
    chooseBox(name);
    tell(`${name} is saved.`);
  }

  /** The places that a key of `provenance` or of the guide stands for: one with no number in it stands for every number.
   * @param {any} owner @param {string[]} names @param {string} key @returns {{owner: any, name: string, key: string}[]} */
  function places(owner, [name, ...rest], key = "") {
    const below = (/** @type {string} */ part) => (key ? `${key}.${part}` : part);
    if (!owner || typeof owner !== "object") return [];
    if (name in owner)
      return rest.length ? places(owner[name], rest, below(name)) : [{ owner, name, key: below(name) }];
    const numbered = Object.keys(owner).filter((part) => /^\d+$/.test(part));
    return numbered.flatMap((part) => places(owner[part], [name, ...rest], below(part)));
  }

  /** @param {import("./fields.js").Form} shown @param {string} section */
  function sectionCard(shown, section) {
    const found = places(numbers, section.split("."));
    const here = (/** @type {Api.KeyNote} */ { key }) => found.some((place) => within(key, place.key));
    // A factory's menu says all that the guide's long list of effects does.
    const notes = shown.guide.notes
      .filter(({ key }) => within(key, section) || within(section, key))
      .map(({ text }) => text.split("\n")[0]);
    return h(
      "section.card",
      { key: section, class: section.split(".")[0] },
      h("h3", section.split(".").map(title).join(": ")),
      notes.map((text) => note(text.split("`").map((part, index) => (index % 2 ? h("code", part) : part)))),
      found.map(({ owner, name, key }) => {
        const controls = control(shown, owner, name, key);
        return found.length > 1 ? entry(title(key.split(".").slice(0, -1).join(" ")), controls) : controls;
      }),
      bullets(checked?.faults.filter(here).map(said) ?? [], "faults"),
      bullets(checked?.doubts.filter(here).map(said) ?? [], "doubts"),
    );
  }

  function verdict() {
    const faults = checked?.faults.map(said) ?? [];
    const sound = current && !faults.length ? checked : undefined;
    const doubts = checked?.doubts.map(said) ?? [];
    const usable =
      checked && !faults.length && `The set is usable. Its fingerprint is ${checked.components.fingerprint}.`;
    const take = () => sound && download(`${sound.components.name}.toml`, sound.toml);
    return footer(
      [bullets(faults, "faults"), usable && bullets([usable]), bullets(doubts, "doubts")],
      mainButton("Save", () => sound && save(sound), { disabled: !sound }),
      button("Download the file", take, { disabled: !sound }),
    );
  }

  /** @type {{stand_in: string[], likely: string[]}} */
  let usual = { stand_in: [], likely: [] };

  function view() {
    const shown = form;
    if (!shown || !numbers) return undefined;
    /** @type {[string, string][]} */
    const sets = [
      ["", "Choose a set\u2026"],
      ...offeredSets().map(({ source, label }) => /** @type {[string, string]} */ ([JSON.stringify(source), label])),
    ];
    const name = h("input", {
      type: "text",
      value: numbers.name,
      "aria-invalid": shown.isFaulty("name"),
      oninput: ({ target }) => {
        numbers.name = target.value;
        return changed();
      },
    });
    /** @param {string[]} sections */
    const cards = (sections) =>
      h(
        "div.forms",
        sections.map((section) => sectionCard(shown, section)),
      );
    const all = Object.keys(numbers).filter((key) => !NOT_NUMBERS.includes(key) && !usual.stand_in.includes(key));
    return h(
      "div.sheet.wide.box",
      h("h1", "Your own box"),
      note("We could not see the printed components, so some numbers are made up. Type in yours, and play with those."),
      h(
        "section.card",
        row(
          field("Name of the set", name),
          menuField("Start again from", sets, "", (set) => startFrom(JSON.parse(set), "the set"), { key: checked }),
          fileButton("Open a components file", async (file) =>
            startFrom({ file: await encoded(file, info.limits.max_text_bytes) }, file.name),
          ),
        ),
      ),
      SURENESS.map(([sureness, heading, advice]) => [h("h2", heading), note(advice), cards(usual[sureness])]),
      h("h2", "Everything else"),
      note("A source confirms the other numbers. Change them for a house rule."),
      showsAll ? cards(all) : button("Show every number", () => (showsAll = true)),
      verdict(),
    );
  }

  attempt(async () => {
    const components = { name: info.component_sets[0].name };
    const [guide, { json }] = await Promise.all([
      call("RulesService/GetComponentsGuide", {}),
      call("RulesService/GetComponents", { components }),
    ]);
    /** @type {typeof usual} */
    const { stand_in, likely } = JSON.parse(json).provenance;
    const outermost = (/** @type {string} */ key) => !stand_in.some((outer) => outer !== key && within(key, outer));
    usual = { stand_in: stand_in.filter(outermost), likely: likely.filter(outermost) };
    form = { guide, changed, isFaulty: (key) => Boolean(checked?.faults.some((fault) => fault.key === key)) };
    redraw();
    await (numbers ? check() : startFrom(components, components.name));
  });
  return { view, close: () => checking.stop() };
}

/** @param {Api.KeyNote} remark */
const said = ({ key, text }) => (key ? `${key}: ${text}` : text);
