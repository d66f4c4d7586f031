// The service's names, and numbers as they are shown.

/** @template {string} Name @param {string} prefix @param {string} words @returns {Name[]} */
const names = (prefix, words) =>
  words.split(" ").map((each) => /** @type {Name} */ (`${prefix}_${each.toUpperCase()}`));

/** @type {Api.Colour[]} */
export const COLOURS = names("COLOUR", "white yellow red blue grey black");
/** @type {Api.Product[]} */
export const PRODUCTS = names("PRODUCT", "silk paper bento lens clock bulb");
/** @type {Api.Achievement[]} */
export const ACHIEVEMENTS = names(
  "ACHIEVEMENT",
  "yen ships trains regions machines factories coal knowledge contracts",
);
export const ORDINALS = ["First", "Second", "Third"];
export const PLACES = ["1st", "2nd", "3rd", "4th", "5th"];

/** An enum's value as notation spells it: `red` for `COLOUR_RED`. @param {string} name */
export const word = (name) => name.replace(/^(TARGET_KIND|REWARD_KIND|[A-Z]+)_/, "").toLowerCase();

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

const grouped = new Intl.NumberFormat("en");

/** @param {number} count @param {string} thing */
export const counted = (count, thing) => `${grouped.format(count)} ${thing}${count === 1 ? "" : "s"}`;

/** @param {number} chance */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/** @param {number} vp */
export const signed = (vp) => `${vp <= -0.05 ? "\u2212" : "+"}${Math.abs(vp).toFixed(1)}`;

/** A seat's VP less those of its best rival. @param {number[]} vp @param {number} seat */
export const lead = (vp, seat) => vp[seat] - Math.max(...vp.filter((_, other) => other !== seat));

/** @param {number} length */
export const range = (length, first = 0) => Array.from({ length }, (_, index) => first + index);

/** A cost, short enough for its place on the board, and for a step of a track. @param {Api.Cost} cost */
export function prices({ yen, coal, blueprints, goods, wild_goods }) {
  const others = [
    coal && `${coal} coal`,
    blueprints && `${blueprints}bp`,
    goods && counted(goods, "good"),
    wild_goods && `${wild_goods} wild`,
  ].filter(Boolean);
  /** @param {string} money */
  const all = (money) => (yen ? [money, ...others] : others).join("+");
  return { long: all(others.length ? `\u00a5${yen / 1000}k` : `\u00a5${yen}`), short: all(`${yen / 1000}k`) };
}

/** What the one person in a game is called, for want of a name. */
export const YOU = "You";

/** @type {Record<string, string>} */
const SAID_OF_YOU = { "'s": "r", " has": " have", " is": " are" };

/** The rules speak of seats, and the page of players. @param {string} text @param {string[]} names */
export const named = (text, names) =>
  text
    .replace(/\b[Ss]eats (\d(?:, \d)* and \d)/g, (_, seats) => seats.replace(/\d/g, "seat $&"))
    .replace(/\b([Ss])eat (\d)\b('s| [a-z]+s\b)?/g, (whole, first, seat, next = "") => {
      if (names[seat] !== YOU) return names[seat] ? names[seat] + next : whole;
      return (first === "S" ? "You" : "you") + (SAID_OF_YOU[next] ?? next.replace(/s$/, ""));
    });

/** The fields that make advice speak of the players as the page does. @param {string[]} names */
export const speakingOf = (names) => ({ names, you: names.indexOf(YOU) });
