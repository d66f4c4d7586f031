// What the tabs of one browser tell each other.

/** Names this tab. */
export const TAB = crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * @template Message
 * @param {string} topic @param {(message: Message) => void} hear @returns {(message: Message) => void} tells the others
 */
export function channel(topic, hear) {
  try {
    const opened = new BroadcastChannel(`nippon.${topic}`);
    opened.onmessage = ({ data }) => hear(data);
    return (message) => opened.postMessage(message);
  } catch {
    return () => {}; // Firefox refuses it where cookies are blocked
  }
}
