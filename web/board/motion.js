// Pieces that fly from where they were to where they are. The drawing names each; this only pairs those that differ.

const FLIGHT_MS = 380;
const MOST_FLIGHTS = 16;
const INHERITED = ["font-family", "font-size", "fill", "stroke-linejoin"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {{name: string, lies: string, element: SVGGElement}} Piece */

/** Call it just before the page shows a new table. @param {string[]} panels the names of those that will change */
export function expectMoves(panels) {
  if (calm.matches || !panels.length) return;
  const before = piecesIn(panels).map((piece) => ({ ...piece, from: whereIs(piece.element) }));
  if (!before.length) return;
  requestAnimationFrame(() => {
    const gone = [...before];
    /** @param {(old: Piece) => boolean} matches */
    const take = (matches) => (gone.some(matches) ? gone.splice(gone.findIndex(matches), 1)[0] : undefined);
    const arrived = piecesIn(panels).filter(({ name, lies }) => !take((old) => old.name === name && old.lies === lies));
    const flights = arrived.slice(0, MOST_FLIGHTS).map(({ name, element }) => {
      const old = take((each) => each.name === name);
      return { element, from: old ? old.from : standingOf(name.match(/ of (\d)$/)?.[1]), to: whereIs(element) };
    });
    for (const flight of flights) fly(flight);
  });
}

/** @param {string[]} panels @returns {Piece[]} */
const piecesIn = (panels) =>
  panels.flatMap((panel) =>
    [...document.querySelectorAll(`[data-panel="${panel}"] [data-piece]`)].map((each) => {
      const element = /** @type {SVGGElement} */ (each);
      const within = [element, element.parentElement, element.parentElement?.parentElement];
      const lies = panel + within.map((group) => group?.getAttribute("transform"));
      return { name: element.dataset.piece ?? "", lies, element };
    }),
  );

/** As a CSS transform. What is on a player's board that is out of view is at that player's standing.
 * @param {SVGGElement} piece */
function whereIs(piece) {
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

/** @param {{element: SVGGElement, from?: string, to?: string}} flight */
function fly({ element, from, to }) {
  if (!to || from === to) return;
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
