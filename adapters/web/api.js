// The client for the public API. URLs are relative, so the table works wherever it is mounted.

import { sleep } from "./dom.js";
import { randomText } from "./hashes.js";
import { parse, stringify } from "./json.js";
import { currentLanguage, gettext } from "./translation.js";

/** @typedef {string | null | undefined} Token */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */
/** @typedef {{detail: string, code?: string, status?: number, [key: string]: any}} Problem */

const MAX_ATTEMPTS = 4;
const TIMEOUT = 15_000; // The server's heartbeat comes every 5 seconds.

/** An error response from the server. If no response came, the code is `offline`. */
export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    Object.assign(this, problem);
    this.problem = problem;
    this.code = problem.code;
    this.status = problem.status ?? 0;
  }

  get transient() {
    return this.code === "offline" || this.status === 429 || this.status >= 500;
  }
}

/**
 * Whether `error` is a response with one of these statuses or codes.
 * @param {unknown} error
 * @param {(string | number)[]} kinds
 */
export const isRefusal = (error, ...kinds) =>
  error instanceof ApiError && kinds.some((kind) => kind === error.status || kind === error.code);

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : `${error}`);

/** @returns {never} */
function rejectAsOffline() {
  throw new ApiError({ code: "offline", detail: gettext("The server does not answer.") });
}

/**
 * @param {string} path
 * @param {Omit<RequestInit, "headers"> & {token: Token, query?: Query, headers?: Record<string, string>}} request
 */
async function send(path, { token, query = {}, headers = {}, ...rest }) {
  const url = new URL(`../api/v1/${path}`, import.meta.url);
  for (const [name, value] of Object.entries(query))
    if (value != null) url.searchParams.set(name, `${value}`);
  headers = { ...headers, "Accept-Language": currentLanguage() };
  if (token) headers = { ...headers, Authorization: `Bearer ${token.replace(/[^!-~]/g, "?")}` };
  const request = { headers, signal: AbortSignal.timeout(TIMEOUT), ...rest };
  const response = await fetch(url, request).catch(rejectAsOffline);
  if (response.ok) return response;
  const { status } = response;
  const problem = response.text().then(parse);
  const detail = gettext("The server answers {status}.", { status });
  throw new ApiError(await problem.catch(() => ({ status, detail })));
}

/** @type {(path: string, token?: Token, query?: Query) => Promise<string>} */
export async function getText(path, token, query) {
  const response = await send(path, { token, query });
  return response.text().catch(rejectAsOffline);
}

/** @type {(path: string, token?: Token, query?: Query) => Promise<any>} */
export async function get(path, token, query) {
  return parse(await getText(path, token, query));
}

/**
 * Sends a POST request. Its idempotency key makes it safe to retry after a transient error.
 * @param {string} path
 * @param {Token} [token]
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function post(path, token, body = {}) {
  const key = randomText();
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key };
  for (let attempt = 1; ; attempt++) {
    try {
      const response = await send(path, { token, headers, method: "POST", body: stringify(body) });
      return await response.json().catch(rejectAsOffline);
    } catch (error) {
      if (!(error instanceof ApiError && error.transient) || attempt === MAX_ATTEMPTS) throw error;
      await sleep(300 * attempt);
    }
  }
}

/** @type {(path: string, token?: Token) => Promise<void>} */
export async function remove(path, token) {
  await send(path, { token, method: "DELETE" });
}

/**
 * Reads an event stream, and calls `onChange()` on connecting and for each message. Returns
 * "deleted" if the match was deleted, "finished" if the stream will never have more messages, and
 * "interrupted" if the caller should reconnect.
 * @param {string} path
 * @param {Token} token
 * @param {Query} query
 * @param {AbortController} connection
 * @param {() => unknown} onChange
 */
export async function watchStream(path, token, query, connection, onChange) {
  let watchdog = setTimeout(() => connection.abort(), TIMEOUT);
  try {
    const response = await send(path, { token, query, signal: connection.signal });
    onChange();
    if (response.status === 204 || !response.body) return "finished";
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let line = ""; // The start of a line whose end has not arrived yet.
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => connection.abort(), TIMEOUT);
      const lines = (line + read.value).split("\n");
      if (lines.includes("event: deleted")) return "deleted";
      line = lines[lines.length - 1];
      if (read.value !== ": heartbeat\n\n") onChange();
    }
    return "interrupted";
  } finally {
    clearTimeout(watchdog);
  }
}
