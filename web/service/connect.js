// The service's calls, by the Connect protocol. Any call may come twice, so a lost one is simply sent again.

import { faultsIn } from "./faults.js";
import { whenThereIsRoom } from "./searches.js";

const RETRY_MS = 700;
const ENVELOPE_BYTES = 5;
const END_OF_STREAM = 2;
const JSON_TYPE = "application/json";
/** What a proxy answers while the service is away. */
const AWAY = [408, 429, 502, 503, 504];
const TOO_LARGE = 413;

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
  const send = (/** @type {AbortSignal | undefined} */ until) => postJson(`nippon.v1.${name}`, request, until);
  return name === "AdvisorService/Suggest" ? whenThereIsRoom(signal, send) : send(signal);
}

/** @param {string} path @param {object} request @param {AbortSignal} [signal] @returns {Promise<any>} */
export function postJson(path, request, signal) {
  const body = JSON.stringify(request);
  return persisting(signal, async () => overTheNetwork((await post(path, JSON_TYPE, body, signal)).json()));
}

/**
 * @template {keyof Api.Calls} Name
 * @param {Name} name
 * @param {() => Api.Calls[Name]["request"]} request asked again after any break, so that it can resume
 * @param {(message: Api.Calls[Name]["response"]) => void} receive
 * @param {AbortSignal} signal ends the stream, and with it the service's search
 */
export function stream(name, request, receive, signal) {
  /** @param {AbortSignal} until */
  async function listen(until) {
    const message = new TextEncoder().encode(JSON.stringify(request()));
    const envelope = new DataView(new ArrayBuffer(ENVELOPE_BYTES));
    envelope.setUint32(1, message.length);
    const response = await post(`nippon.v1.${name}`, "application/connect+json", new Blob([envelope, message]), until);
    for await (const { flags, content } of messages(response)) {
      until.throwIfAborted();
      if (flags !== END_OF_STREAM) receive(content);
      else if (content.error) throw refusal(content.error);
      else return;
    }
    throw lost();
  }
  return whenThereIsRoom(signal, (until) => persisting(until, () => listen(until)));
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
      const code = error instanceof Refusal && error.code;
      if (code !== "unavailable" && code !== "unauthenticated") throw error;
      setState(code === "unavailable" ? "lost" : "locked");
      await pause(RETRY_MS, signal);
    }
  }
}

const lost = () => new Refusal("unavailable", "the connection is lost");

/** Browsers differ in the error that they give for a broken connection, and Firefox's is that of an abort.
 * @template Result @param {Promise<Result>} transfer */
const overTheNetwork = (transfer) => transfer.catch(() => Promise.reject(lost()));

/** @param {"up" | "lost" | "locked"} state */
function setState(state) {
  if (connection.state === state) return;
  connection.state = state;
  connection.changed();
}

/** @param {string} path @param {string} type @param {BodyInit} body @param {AbortSignal} [signal] */
async function post(path, type, body, signal) {
  const headers = { "content-type": type, ...(connection.token && { authorization: `Bearer ${connection.token}` }) };
  const response = await overTheNetwork(fetch(path, { method: "POST", headers, body, signal }));
  if (response.ok) {
    setState("up");
    return response;
  }
  const error = await response.json().catch(() => undefined);
  const refused = typeof error?.code === "string" ? refusal(error) : refusalOfProxy(response.status);
  if (refused.code !== "unavailable" && refused.code !== "unauthenticated") setState("up");
  throw refused;
}

/** @param {{code: string, message: string, details?: any[]}} error */
function refusal({ code, message, details }) {
  const advice = `The board does not go by this name yet. Start it as: nippon web --allowed-host ${location.host}`;
  return new Refusal(code, code === "permission_denied" ? advice : message, faultsIn(details));
}

/** @param {number} status */
function refusalOfProxy(status) {
  if (AWAY.includes(status)) return lost();
  const why =
    status === TOO_LARGE ? "as too large; in nginx, raise client_max_body_size to 4m" : `with status ${status}`;
  return new Refusal("unknown", `A proxy in front of the service refused the request ${why}.`);
}

/** @param {Response} response */
async function* messages(response) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  let held = new Uint8Array();
  for (;;) {
    const { done, value } = await overTheNetwork(reader.read());
    if (done) return;
    const joined = new Uint8Array(held.length + value.length);
    joined.set(held);
    joined.set(value, held.length);
    held = joined;
    while (held.length >= ENVELOPE_BYTES) {
      const end = ENVELOPE_BYTES + new DataView(held.buffer).getUint32(1);
      if (held.length < end) break;
      yield { flags: held[0], content: JSON.parse(new TextDecoder().decode(held.subarray(ENVELOPE_BYTES, end))) };
      held = held.slice(end);
    }
  }
}
