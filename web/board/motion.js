// Pieces that fly from where they were to where they are. The drawing names each; this only pairs those that differ.

const FLIGHT_MS = 380;
const MOST_FLIGHTS = 16;
const INHERITED = ["font-family", "font-size", "fill", "stroke-linejoin"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @import { Picture } from "./pictures.js" */
/** @typedef {import("./pictures.js").Piece & {panel: string, index: number}} Piece */

/** Call it just before the page shows a new table. @param {Picture[]} before @param {Picture[]} after */
export function expectMoves(before, after) {
  if (calm.matches || !before.length) return;
  const gone = piecesOf(before, after);
  /** @param {(old: Piece) => boolean} matches */
  const take = (matches) => (gone.some(matches) ? gone.splice(gone.findIndex(matches), 1)[0] : undefined);
  const arrived = piecesOf(after, before).filter(
    ({ name, lies }) => !take((old) => old.name === name && old.lies === lies),
  );
  const starts = arrived.slice(0, MOST_FLIGHTS).map(({ name }) => {
    const old = take((each) => each.name === name);
    return old ? whereIs(elementOf(old)) : standingOf(name.match(/ of (\d)$/)?.[1]);
  });
  if (!starts.length) return;
  requestAnimationFrame(() => {
    const flights = starts.map((from, index) => {
      const element = elementOf(arrived[index]);
      return { element, from, to: whereIs(element) };
    });
    for (const flight of flights) fly(flight);
  });
}

/** @param {Picture[]} pictures @param {Picture[]} except @returns {Piece[]} */
const piecesOf = (pictures, except) =>
  pictures
    .filter((picture) => !except.includes(picture))
    .flatMap(({ name: panel, pieces }) => pieces.map((piece, index) => ({ ...piece, panel, index })));

/** None if the page has moved on. @param {Piece} piece */
function elementOf({ panel, index, name }) {
  const element = document.querySelectorAll(`[data-panel="${panel}"] [data-piece]`)[index];
  return element instanceof SVGGElement && element.dataset.piece === name ? element : undefined;
}

/** As a CSS transform. What is on a player's board that is out of view is at that player's standing.
 * @param {SVGGElement | undefined} piece */
function whereIs(piece) {
  if (!piece) return undefined;
  const column = /** @type {HTMLElement} */ (piece.closest(".column"));
  const matrix = column.offsetParent && piece.getScreenCTM();
  if (!matrix) return standingOf(column.dataset.column?.match(/^seat-(\d)/)?.[1]);
  return `translate(${matrix.e}px, ${matrix.f}px) scale(${matrix.a})`;
}

/** @param {string | undefined} seat */
function standingOf(seat) {
  const box = seat && document.querySelector(`.standing.seat-${seat}`)?.getBoundingClientRect();
  return box ? `translate(${box.x + box.width / 2}px, ${box.y + box.height / 2}px) scale(0.6)` : undefined;
}

/** @param {{element?: SVGGElement, from?: string, to?: string}} flight */
function fly({ element, from, to }) {
  if (!element || !to || from === to) return;
  const panel = /** @type {SVGSVGElement} */ (element.ownerSVGElement);
  const ghost = /** @type {SVGSVGElement} */ (document.createElementNS(panel.namespaceURI, "svg"));
  for (const name of INHERITED) ghost.setAttribute(name, panel.getAttribute(name) ?? "");
  const copy = /** @type {SVGGElement} */ (element.cloneNode(true));
  for (const each of [copy, ...copy.querySelectorAll("[data-target]")]) {
    for (const name of ["class", "data-target", "data-piece"]) each.removeAttribute(name);
  }
  copy.removeAttribute("transform");
  copy.style.opacity = "";
  ghost.append(copy);
  ghost.classList.add("ghost");
  ghost.ariaHidden = "true";
  document.body.append(ghost);
  const path = { transform: [from ?? `${to} scale(1.8)`, to], opacity: [from ? 1 : 0, 1] };
  element.style.opacity = "0";
  ghost.animate(path, { duration: FLIGHT_MS, easing: "ease-in-out" }).onfinish = () => {
    element.style.opacity = "";
    ghost.remove();
  };
}
