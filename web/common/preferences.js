// The small things that one browser remembers. Each carries its format, and one of a later format is left alone.
// A browser that blocks cookies refuses its storage too. They then last as long as the page.

const FORMAT = 1;
const PREFIX = "nippon.";

/** What the browser would not take. @type {Map<string, string>} */
const refused = new Map();

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    const { format, value } = JSON.parse(refused.get(key) ?? localStorage.getItem(PREFIX + key) ?? "");
    return format === FORMAT ? value : undefined;
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value */
export function keep(key, value) {
  const text = JSON.stringify({ format: FORMAT, value });
  try {
    localStorage.setItem(PREFIX + key, text);
    refused.delete(key);
  } catch {
    refused.set(key, text);
  }
}

/** @param {string} key */
export function forget(key) {
  refused.delete(key);
  if (keysFrom(key).length) localStorage.removeItem(PREFIX + key);
}

/** The keys that begin so, of what the browser holds. @param {string} start */
export function keysFrom(start) {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX + start) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}
