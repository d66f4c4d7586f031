// The user's boxes: adding, renaming, deleting, and the way into each.

import { download, encoded, fileButton, folded, mainButton, note, once, quietButton, row } from "../common/controls.js";
import { attempt, h, tell } from "../common/dom.js";
import { counted } from "../common/words.js";
import { chooseBox, followRenaming } from "../library/boxes.js";
import { ask, change, library } from "../library/host.js";
import { call } from "../service/connect.js";
import { PRODUCT_NAMES } from "./cells.js";
import { editorScreen } from "./editor.js";
import { fitView, teachIfNew } from "./fit.js";
import { icon, loadIcons } from "./icons.js";

/** @import { Box } from "../library/host.js" */

/** `#box` lists the boxes, `#box/new` begins one, and `#box/NAME/edit` corrects one.
 * @param {Api.GetInfoResponse} info @param {string} name @param {string} part @returns {import("../main.js").Screen} */
export function boxScreen(info, name, part) {
  const box = library.boxes.own.find((each) => each.name === name);
  if (part === "edit" && box) return editorScreen(box);
  return name === "new" && !part ? editorScreen(undefined) : shelfScreen(info);
}

/** @param {Api.GetInfoResponse} info @returns {import("../main.js").Screen} */
function shelfScreen(info) {
  /** @type {Map<string, {toml: string, versions: Box[], learnt: number[], drafted: boolean}> | undefined} */
  let details;
  let hasNewDraft = false;
  let fitState = library.fit?.state;
  /** @type {{old: string, name: string} | undefined} */
  let renaming;

  async function load() {
    const about = async (/** @type {Box} */ { name }) => /** @type {const} */ ([name, await ask("get_box", { name })]);
    const [draft, , ...boxes] = await Promise.all([
      ask("get_draft", { box: "" }),
      loadIcons(),
      ...library.boxes.own.map(about),
    ]);
    details = new Map(boxes);
    hasNewDraft = Boolean(draft.numbers);
  }

  /** @param {File} file */
  async function add(file) {
    const box = await change("add_box", { file: await encoded(file, info.limits.max_text_bytes), source: file.name });
    if (box.name !== box.wanted_name) tell(`The name ${box.wanted_name} is taken, so this box is called ${box.name}.`);
    chooseBox(box.name);
    await teachIfNew(box);
  }

  /** @param {Event} event */
  async function rename(event) {
    event.preventDefault();
    if (!renaming) return;
    const { old, name } = renaming;
    if (name.trim() !== old) followRenaming(old, (await change("rename_box", { old, name: name.trim() })).name);
    renaming = undefined;
  }

  /** @param {Box} box */
  function lid({ name }) {
    const typed = renaming?.old === name && renaming;
    const input = typed && {
      type: "text",
      value: typed.name,
      "aria-label": "New name",
      "data-focus": true,
      oninput: (/** @type {any} */ { target }) => Object.assign(typed, { name: target.value }),
    };
    return h(
      "div.box-lid",
      input
        ? h("form.row", { onsubmit: rename }, h("input", input), h("button.primary", "Rename"))
        : h("h2", h("bdi", name)),
      h("div", PRODUCT_NAMES.map(icon)),
    );
  }

  /** @param {Box} version */
  async function downloadVersion({ name, fingerprint, source }) {
    download(`${name}-${fingerprint}.toml`, (await call("RulesService/GetComponents", { components: source })).toml);
  }

  /** @param {Box} box */
  function boxCard(box) {
    const { name, fingerprint } = box;
    const { toml, versions, learnt, drafted } = details?.get(name) ?? { versions: [], learnt: [] };
    const earlier = versions.filter((version) => version.fingerprint !== fingerprint);
    const play = () => {
      chooseBox(name);
      location.hash = "play";
    };
    return h(
      "section.card.box-card",
      { key: name, "aria-label": name },
      lid(box),
      row(
        mainButton("Play with it", play),
        h("a.button", { href: `#box/${encodeURIComponent(name)}/edit` }, drafted ? "Go on correcting" : "Correct it"),
        !renaming && quietButton("Rename", () => (renaming = { old: name, name })),
        quietButton("Download", () => toml && download(`${name}.toml`, toml), { disabled: !toml }),
        quietButton(
          "Delete",
          once(() => change("delete_box", { name })),
        ),
      ),
      fitView(box, learnt),
      folded(
        earlier.length ? `Its file, and ${counted(earlier.length, "earlier version")}` : "Its file",
        note(h("code.library-folder", box.file), ` has the fingerprint ${fingerprint}.`),
        h(
          "ul.library",
          earlier.map((version) =>
            h(
              "li",
              h("small", `${version.fingerprint}, ${new Date(version.saved).toLocaleString()}`),
              quietButton("Download", () => downloadVersion(version)),
            ),
          ),
        ),
      ),
    );
  }

  function view() {
    if (!details) return undefined;
    // What the bot has learnt is known once its practice has ended.
    if (fitState !== library.fit?.state) attempt(load);
    fitState = library.fit?.state;
    const { own, deleted, faults } = library.boxes;
    const restoring = deleted.map(({ name, file }) =>
      h(
        "li",
        h("div", h("bdi", name)),
        quietButton(
          "Restore",
          once(() => change("restore_box", { file })),
        ),
      ),
    );
    return h(
      "div.sheet",
      h("h1", "Your own box"),
      note(
        "We could not see the printed components, so the tracks, contracts, factories and city tiles are made up. ",
        "Copy yours from the cardboard, and play the real game.",
      ),
      row(
        h(
          "a.button",
          { href: "#box/new", class: !own.length && "primary" },
          hasNewDraft ? "Go on with your new box" : "Type in a box",
        ),
        fileButton("Open a friend's file", add),
      ),
      faults.map((fault) => h("p.library-fault", fault)),
      h("div.box-shelf", own.map(boxCard)),
      deleted.length > 0 &&
        h("section.card", h("h2", "Deleted"), note("Their games still open."), h("ul.library", restoring)),
    );
  }

  attempt(load);
  return { view, stored: load };
}
