// The game's turns with their grades, and its variations between them.

import { correctionEntry, remark } from "../board/log.js";
import { badge, button, quietButton } from "../common/controls.js";
import { h, remembering } from "../common/dom.js";
import { ORDINALS, percent } from "../common/words.js";
import { gradeSign } from "./grades.js";

/** @import { Content } from "../common/dom.js" */
/** @import { Line } from "./lines.js" */

/** @param {import("./study.js").Study} study @param {import("./review.js").Review} review */
export function turnList(study, review) {
  /** A row is described again only when it has changed. @type {WeakMap<Api.RecordedTurn, ReturnType<typeof rowView>>} */
  const rows = new WeakMap();
  const rowView = () => remembering(turnRow);

  /** @param {Line} line @param {Api.RecordedTurn} turn @param {boolean} isShown
   * @param {Api.ReviewResponse | undefined} verdict @param {number | undefined} chance */
  function turnRow(line, { number, seat, notation, sentence, comment, events }, isShown, verdict, chance) {
    const scoring = events.find((event) => event.scoring)?.scoring;
    const face = [
      h("span.number", number),
      badge(seat),
      h("span.notation", notation),
      verdict && gradeSign(verdict),
      chance !== undefined && h("small", percent(chance)),
    ];
    return h(
      "li",
      button(face, () => study.go(number, line), { title: sentence, "aria-current": isShown }),
      remark(comment),
      scoring && h("small.milestone", `${ORDINALS[scoring.number - 1]} scoring`),
    );
  }

  /** @param {Line} line @returns {Content} */
  function entries(line) {
    const isTheGame = !line.parent;
    /** What stands after a turn: its corrections, and the alternatives to it. @param {number} number */
    const after = (number) => [
      isTheGame &&
        study.history?.corrections
          .filter(({ after_turn }) => after_turn === number)
          .map((each) => correctionEntry(each, study.board.names)),
      line.children.filter(({ from }) => Math.min(from + 1, line.from + line.turns.length) === number).map(variation),
    ];
    const own = line.turns.map((turn) => {
      const verdict = isTheGame ? review.verdictOn(turn.number) : undefined;
      const odds = verdict?.played ?? (isTheGame ? study.evaluations[turn.number - study.first] : undefined);
      const isShown = line === study.line && turn.number === study.turn;
      const view = rows.get(turn) ?? rowView();
      rows.set(turn, view);
      return [view(line, turn, isShown, verdict, odds?.win_probability[turn.seat]), after(turn.number)];
    });
    return [after(line.from), own];
  }

  /** @param {Line} line */
  function variation(line) {
    const isShown = line === study.line;
    const remove = () => confirm("Delete this variation, and those that leave it?") && study.remove(line);
    return h(
      "li.variation",
      h(
        "ol",
        !line.turns.length &&
          h(
            "li",
            button(line.first, () => study.go(line.from, line), { "aria-current": isShown }),
          ),
        entries(line),
      ),
      isShown && quietButton("Delete the variation", remove),
    );
  }

  /** @param {unknown[]} _ whatever it follows from */
  const list = (..._) => study.root && h("ol.turns", entries(study.root));
  const remembered = remembering(list);
  const follow = remembering((/** @type {unknown[]} */ ..._) => void followTheTurn());
  return () => {
    follow(study.line, study.turn);
    return remembered(study.root, study.line, study.turn, study.evaluations, review.found);
  };
}

/** The list gets lower when a verdict or the search needs the room. */
const resizing = new ResizeObserver(scrollToTheTurn);

function scrollToTheTurn() {
  const row = document.querySelector('.turns [aria-current="true"]');
  const list = row?.closest(".scrolls");
  if (!row || !list) return;
  const [box, frame] = [row.getBoundingClientRect(), list.getBoundingClientRect()];
  if (box.top < frame.top || box.bottom > frame.bottom) list.scrollBy(0, box.top - frame.top - frame.height / 2);
}

/** Keeps the turn that is shown in view, until the user scrolls the list. */
export function followTheTurn() {
  requestAnimationFrame(() => {
    const list = document.querySelector(".turns")?.closest(".scrolls");
    resizing.disconnect();
    if (list) resizing.observe(list);
  });
}
