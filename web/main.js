// The frame of every screen, and which screen an address names.

import { openScreen } from "./analyse/open.js";
import { analyseScreen } from "./analyse/screen.js";
import { isGame } from "./board/layout.js";
import { boxScreen } from "./box/screen.js";
import { field, quietButton } from "./common/controls.js";
import { attempt, h, mount, notice, redraw, tell } from "./common/dom.js";
import { keep, recall } from "./common/preferences.js";
import { followTheme, isDark } from "./common/theme.js";
import { absence, savedGame } from "./library/games.js";
import { keepLooking, library, look } from "./library/host.js";
import { takeOver } from "./library/takeover.js";
import { sendWhatWasLeft } from "./library/unsent.js";
import { lobby } from "./play/lobby.js";
import { playScreen } from "./play/screen.js";
import { call, connection } from "./service/connect.js";
import { tableScreen } from "./table/screen.js";
import { startScreen } from "./table/start.js";

/**
 * @typedef {object} Screen
 * @property {() => import("./common/dom.js").Content} view
 * @property {() => unknown} [close] stops whatever it has running
 * @property {() => unknown} [stored] a file has changed from outside: in another tab, on another device or in the terminal
 * @property {() => unknown} [restyled] light has become dark, or dark light
 * @property {(event: KeyboardEvent) => unknown} [pressed] a key, outside any field
 *
 * @typedef {object} Section
 * @property {string} title
 * @property {string} [short] for a header with little room
 * @property {(info: Api.GetInfoResponse, id: string, part: string) => Screen} front
 * @property {(info: Api.GetInfoResponse, game: import("./library/games.js").Game, part: string) => Screen} [game]
 */

/** @type {Map<string, Section>} */
const SECTIONS = new Map([
  ["play", { title: "Play", front: lobby, game: playScreen }],
  ["analyse", { title: "Analyse", front: openScreen, game: analyseScreen }],
  ["table", { title: "At a real table", short: "Table", front: startScreen, game: tableScreen }],
  ["box", { title: "Your own box", short: "Box", front: boxScreen }],
]);

/** @type {Screen} */
let screen = { view: () => undefined };
let section = "play";
let visits = 0;

/** The game on the screen. @type {import("./library/games.js").Game | undefined} */
let shown;

/** @param {Api.GetInfoResponse} info */
function route(info) {
  const [name, escaped = "", part] = location.hash.slice(1).split("/");
  section = SECTIONS.has(name) ? name : "play";
  const { title, front, game: withGame } = /** @type {Section} */ (SECTIONS.get(section));
  const id = new URLSearchParams(`id=${escaped.replaceAll("+", "%2B").replaceAll("&", "%26")}`).get("id") ?? "";
  shown = withGame && savedGame(id);
  screen.close?.();
  const isAbsent = id && withGame && !shown;
  tell(isAbsent ? absence(id) : "", true);
  if (isAbsent) history.replaceState(null, "", `#${section}`); // so that a link to it works once it is restored
  screen = shown && withGame ? withGame(info, shown, part) : front(info, id, part);
  document.title = `${title} \u00b7 Nippon`;
  visits += 1;
  scrollTo(0, 0);
}

/** A screen follows its game's turns. If the game is gone, or has other numbers, it begins anew.
 * @param {Api.GetInfoResponse} info */
function followFiles(info) {
  const setOf = (/** @type {typeof shown} */ game) => JSON.stringify(game?.components);
  return setOf(shown) === setOf(shown && savedGame(shown.id)) ? screen.stored?.() : route(info);
}

/** @param {string} token */
function useToken(token) {
  connection.token = token.replace(/[^!-~]/g, "");
  keep("token", connection.token);
}

/** A link may bring the token after its `#`, which never leaves the browser. */
function takeTokenFromLink() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return;
  useToken(token);
  history.replaceState(null, "", location.pathname);
}

function banner() {
  if (connection.state === "lost") {
    return h("div.banner.failed", "The connection to the service is lost. Nothing else is: trying again\u2026");
  }
  if (connection.state === "locked") {
    const input = h("input", {
      type: "password",
      autocomplete: "off",
      oninput: (event) => useToken(event.target.value),
    });
    return h("div.banner.failed", field("This service needs its token, which it printed when it started", input));
  }
  const close = quietButton("Close", () => tell(""));
  return notice.text && h("div.banner", { class: notice.failed && "failed" }, h("span", notice.text), close);
}

const switchTheme = followTheme(() => attempt(() => screen.restyled?.()));

function page() {
  const content = screen.view();
  document.documentElement.classList.toggle("at-board", isGame(content));
  const links = [...SECTIONS].map(([name, { title, short = title }]) =>
    h(
      "a",
      { href: `#${name}`, "aria-label": title, "aria-current": name === section ? "page" : undefined },
      h("span.long", title),
      h("span.short", short),
    ),
  );
  return [
    h(
      "header",
      h(
        "a.brand",
        { href: "#play", "aria-label": "Nippon" },
        h("img", { src: "icon.svg", alt: "" }),
        h("span", "Nippon"),
      ),
      h("nav", { "aria-label": "Screens" }, links),
      quietButton(h("span.half-moon"), switchTheme, { "aria-label": "Dark", "aria-pressed": isDark() }),
    ),
    h("div.banners", { role: "alert" }, banner()),
    h("main", { key: visits }, content),
  ];
}

connection.token = recall("token") ?? "";
connection.changed = redraw;
takeTokenFromLink();
mount(/** @type {Element} */ (document.getElementById("page")), page);
addEventListener("hashchange", takeTokenFromLink);
addEventListener("keydown", (event) => {
  const typing = /** @type {Element} */ (event.target).matches("input, textarea, select");
  if (!typing && !event.altKey && !event.ctrlKey && !event.metaKey) attempt(() => screen.pressed?.(event));
});
attempt(async () => {
  const info = await call("AdvisorService/GetInfo", {});
  const tellOfTakeover = await takeOver();
  await sendWhatWasLeft();
  await look();
  library.changed = () => attempt(() => followFiles(info));
  keepLooking();
  addEventListener("hashchange", () => attempt(() => route(info)));
  route(info);
  tellOfTakeover();
});
