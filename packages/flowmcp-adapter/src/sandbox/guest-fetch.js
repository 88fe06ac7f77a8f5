/**
 * Defines `fetch` in the sandbox. It passes each request to the host, which decides whether to send it. QuickJS runs
 * this function from its source text, so it cannot use anything else in this file.
 * @param {(request: object) => Promise<import("./schema-sandbox.ts").Fetched>} hostFetch
 */
export function installFetch(hostFetch) {
  /** @param {Record<string, string>} byName */
  const toHeaders = (byName) =>
    Object.assign(new Map(Object.entries(byName)), {
      get: (name = "") => byName[name.toLowerCase()] ?? null,
      has: (name = "") => name.toLowerCase() in byName,
      // A comma starts another cookie unless it is inside a date.
      getSetCookie: () => byName["set-cookie"]?.split(/, (?=[^\s;,=]+=)/) ?? [],
    });

  /** @typedef {{ method?: string, headers?: object, body?: unknown, signal?: { milliseconds?: number } }} Options */

  /** @type {(url: unknown, options?: Options) => Promise<object>} */
  async function fetch(url, { method = "GET", headers = {}, body, signal } = {}) {
    const isForm = body instanceof URLSearchParams;
    if (body && typeof body === "object" && !isForm) throw new TypeError("A body must be text or URLSearchParams");
    const given =
      Symbol.iterator in headers ? [.../** @type {Iterable<string[]>} */ (headers)] : Object.entries(headers);
    const hasBody = body !== undefined && body !== null;
    const type = isForm ? "application/x-www-form-urlencoded;charset=UTF-8" : "text/plain;charset=UTF-8";
    const pairs = [...(hasBody ? [["content-type", type]] : []), ...given];
    const reply = await hostFetch({
      url: `${url}`,
      method: method.toUpperCase(),
      headers: Object.fromEntries(pairs.map(([name = "", value]) => [name.toLowerCase(), `${value}`])),
      body: hasBody ? `${body}` : undefined,
      milliseconds: signal?.milliseconds,
    });
    if ("error" in reply) throw new TypeError(reply.error);

    const bytes = () => Buffer.from(reply.body, reply.encoding);
    const text = () => (reply.encoding === "utf8" ? reply.body : bytes().toString()).replace(/^\uFEFF/, "");
    return {
      ok: reply.status >= 200 && reply.status < 300,
      status: reply.status,
      statusText: reply.statusText,
      url: `${url}`,
      headers: toHeaders(reply.headers),
      text: async () => text(),
      json: async () => JSON.parse(reply.exactJson ?? text()),
      arrayBuffer: async () => bytes().buffer,
    };
  }

  Object.assign(globalThis, { fetch, AbortSignal: { timeout: (milliseconds = 0) => ({ milliseconds }) } });
}
