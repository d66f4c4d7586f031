// The faulty fields of a refused call. The protocol has them as the bytes of a google.rpc.BadRequest, in base64.

/** @param {{type: string, value: string}[]} [details] */
export function faultsIn(details) {
  const detail = details?.find((each) => each.type === "google.rpc.BadRequest");
  const bytes = Uint8Array.from(atob(detail?.value ?? ""), (letter) => letter.charCodeAt(0));
  return blocks(bytes, 1).map((violation) => ({ field: text(violation, 1), description: text(violation, 2) }));
}

/** @param {Uint8Array} message @param {number} field */
const text = (message, field) => new TextDecoder().decode(blocks(message, field)[0]);

/**
 * The values of one field, in a message that has only texts and messages: each is a tag, a length and so many bytes.
 * @param {Uint8Array} message @param {number} field
 */
function blocks(message, field) {
  let at = 0;
  /** @returns {number} */
  function number() {
    const byte = message[at++] ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  }
  const found = [];
  while (at < message.length) {
    const [tag, length] = [number(), number()];
    if (tag >> 3 === field) found.push(message.subarray(at, at + length));
    at += length;
  }
  return found;
}
