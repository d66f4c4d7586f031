// A browser opens only six connections to one server, for all its tabs together. If searches held them all, every click
// would wait. So the tabs that were used last search, and the others take their turn afterwards.

import { channel, TAB } from "./tabs.js";

const MOST_AT_ONCE = 3;

/** @typedef {{tab: string, used: number, searches: number}} Claim */

/** @type {Claim} */
const own = { tab: TAB, used: Date.now(), searches: 0 };
/** @type {Map<string, Claim>} */
const others = new Map();
const changes = new EventTarget();

const announce = channel("searches", (/** @type {Claim} */ claim) => {
  others.set(claim.tab, claim);
  changes.dispatchEvent(new Event("change"));
});

/** @param {Partial<Claim>} news */
function claim(news) {
  announce(Object.assign(own, news));
  changes.dispatchEvent(new Event("change"));
}

function hasRoom() {
  const ahead = [...others.values()].reduce((sum, { used, searches }) => sum + (used > own.used ? searches : 0), 0);
  return !ahead || ahead + own.searches <= MOST_AT_ONCE;
}

const used = () => document.hidden || claim({ used: Date.now() });
for (const type of ["pointerdown", "keydown", "visibilitychange"]) addEventListener(type, used, true);
addEventListener("pagehide", () => announce({ ...own, searches: 0 }));

/**
 * @template Result
 * @param {AbortSignal | undefined} signal
 * @param {(signal: AbortSignal) => Promise<Result>} search is stopped and begun again if it has to give way
 */
export async function whenThereIsRoom(signal, search) {
  claim({ searches: own.searches + 1 });
  try {
    for (;;) {
      signal?.throwIfAborted();
      const round = new AbortController();
      const mayRun = hasRoom();
      const until = { signal: round.signal };
      signal?.addEventListener("abort", () => round.abort(), until);
      changes.addEventListener("change", () => hasRoom() !== mayRun && round.abort(), until);
      try {
        if (mayRun) return await search(round.signal);
        await new Promise((resume) => round.signal.addEventListener("abort", resume));
      } catch (error) {
        if (!round.signal.aborted) throw error;
      } finally {
        round.abort();
      }
    }
  } finally {
    claim({ searches: own.searches - 1 });
  }
}
