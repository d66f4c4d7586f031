// A record's play as a tree of lines: the game itself, its variations, and theirs.

/**
 * @typedef {object} Line
 * @property {string} record with this line as its play
 * @property {number} from the number of the turn after which it begins
 * @property {Api.RecordedTurn[]} turns its own
 * @property {string} first its first entry, which may be a draw or a correction
 * @property {number[]} path the indexes of the variations that lead to it
 * @property {Line | undefined} parent
 * @property {Line[]} children
 */

/** @param {Api.ReadRecordResponse} game read with its whole variations */
export const treeOf = ({ record, turns, variations, turns_before }) =>
  lineOf({ record, turns, variations, after_turn: turns_before, first: "", comment: "" }, [], undefined);

/** @param {Api.Variation} variation @param {number[]} path @param {Line | undefined} parent */
function lineOf({ record, turns, variations, after_turn, first }, path, parent) {
  /** @type {Line} */
  const line = { record, from: after_turn, turns, first, path, parent, children: [] };
  line.children = variations.map((each, index) => lineOf(each, [...path, index], line));
  return line;
}

/** @param {Line} line @returns {Line[]} */
export const allLines = (line) => [line, ...line.children.flatMap(allLines)];

/** @param {Line} line */
export const lastOf = ({ from, turns }) => from + turns.length;

/** The turn of this number on the way to a line's end. @param {Line} line @param {number} number
 * @returns {Api.RecordedTurn | undefined} */
export const turnOf = (line, number) =>
  number <= line.from && line.parent ? turnOf(line.parent, number) : line.turns[number - line.from - 1];

/** The line that a place on the way to this one belongs to. @param {Line} line @param {number} turn @returns {Line} */
export function ownerOf(line, turn) {
  const isBefore = turn < line.from + Math.min(1, line.turns.length);
  return isBefore && line.parent ? ownerOf(line.parent, turn) : line;
}

/** The lines that go on from a place, its own first. @param {Line} line @param {number} turn @returns {Line[]} */
export const waysOn = (line, turn) => [
  line,
  ...line.children.filter(({ from }) => from === turn).flatMap((child) => waysOn(child, turn)),
];
