// The service's calls, by the Connect protocol. No call has side effects, so a lost one is simply sent again.

const RETRY_MS = 700;
const ENVELOPE_BYTES = 5;
const END_OF_STREAM = 2;

export const connection = {
  /** @type {"up" | "lost" | "locked"} */
  state: "up",
  token: "",
  changed: () => {},
};

/** What can't be done, in words for the user. */
export class Refusal extends Error {
  name = "Refusal";

  /** @param {string} code @param {string} message @param {{field: string, description: string}[]} faults */
  constructor(code, message, faults = []) {
    super(message);
    this.code = code;
    this.faults = faults;
  }
}

/**
 * @template {keyof Api.Calls} Name
 * @param {Name} name @param {Api.Calls[Name]["request"]} request @param {AbortSignal} [signal]
 * @returns {Promise<Api.Calls[Name]["response"]>}
 */
export function call(name, request, signal) {
  return persisting(signal, async () => {
    const response = await post(name, "application/json", JSON.stringify(request), signal);
    return await response.json();
  });
}

/**
 * @template {keyof Api.Calls} Name
 * @param {Name} name
 * @param {() => Api.Calls[Name]["request"]} request asked again after a lost connection, so that it can resume
 * @param {(message: Api.Calls[Name]["response"]) => void} receive
 * @param {AbortSignal} signal ends the stream, and with it the service's search
 */
export function stream(name, request, receive, signal) {
  return persisting(signal, async () => {
    const message = new TextEncoder().encode(JSON.stringify(request()));
    const envelope = new DataView(new ArrayBuffer(ENVELOPE_BYTES));
    envelope.setUint32(1, message.length);
    const response = await post(name, "application/connect+json", new Blob([envelope, message]), signal);
    for await (const { flags, content } of messages(response)) {
      signal.throwIfAborted();
      if (flags !== END_OF_STREAM) receive(content);
      else if (content.error) throw refusal(content.error);
      else return;
    }
    throw new Refusal("unavailable", "the stream was cut");
  });
}

/** @param {number} ms @param {AbortSignal} [signal] */
export async function pause(ms, signal) {
  await new Promise((resume) => setTimeout(resume, ms));
  signal?.throwIfAborted();
}

/** @template Result @param {AbortSignal | undefined} signal @param {() => Promise<Result>} send */
async function persisting(signal, send) {
  for (;;) {
    try {
      const result = await send();
      signal?.throwIfAborted();
      return result;
    } catch (error) {
      signal?.throwIfAborted();
      // `fetch` reports every fault of the network as a TypeError.
      const code = error instanceof TypeError ? "unavailable" : /** @type {Refusal} */ (error).code;
      if (code !== "unavailable" && code !== "unauthenticated") throw error;
      setState(code === "unavailable" ? "lost" : "locked");
      await pause(RETRY_MS, signal);
    }
  }
}

/** @param {"up" | "lost" | "locked"} state */
function setState(state) {
  if (connection.state === state) return;
  connection.state = state;
  connection.changed();
}

/** @param {string} name @param {string} type @param {BodyInit} body @param {AbortSignal} [signal] */
async function post(name, type, body, signal) {
  const headers = { "content-type": type, ...(connection.token && { authorization: `Bearer ${connection.token}` }) };
  const response = await fetch(`nippon.v1.${name}`, { method: "POST", headers, body, signal });
  if (!response.ok) throw refusal(await response.json().catch(() => ({ code: "unavailable" })));
  setState("up");
  return response;
}

/** @param {{code: string, message: string, details?: any[]}} error */
const refusal = ({ code, message, details }) => new Refusal(code, message, details?.[0]?.debug?.field_violations);

/** @param {Response} response */
async function* messages(response) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  let held = new Uint8Array();
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    held = Uint8Array.from([...held, ...chunk.value]);
    while (held.length >= ENVELOPE_BYTES) {
      const end = ENVELOPE_BYTES + new DataView(held.buffer).getUint32(1);
      if (held.length < end) break;
      yield { flags: held[0], content: JSON.parse(new TextDecoder().decode(held.subarray(ENVELOPE_BYTES, end))) };
      held = held.slice(end);
    }
  }
}
