// Node features that QuickJS lacks. Each helper is a pure function from JSON to JSON, with no access to anything else.

const URL_PARTS = /** @type {const} */ ([
  "protocol",
  "username",
  "password",
  "host",
  "hostname",
  "port",
  "pathname",
  "search",
  "hash",
  "href",
]);

const HELPERS = {
  /** @param {{ href: string, base?: string, change?: Record<string, string> }} given */
  url({ href, base, change = {} }) {
    const url = new URL(href, base);
    for (const part of URL_PARTS) if (part in change) url[part] = String(change[part]);
    return { origin: url.origin, ...Object.fromEntries(URL_PARTS.map((part) => [part, url[part]])) };
  },
  /** @param {string} query */
  parseQuery: (query) => [...new URLSearchParams(query)],
  /** @param {[string, string][]} pairs */
  writeQuery: (pairs) => new URLSearchParams(pairs).toString(),
  /** @param {{ text: string, from: BufferEncoding, to: BufferEncoding }} given */
  recode: ({ text, from, to }) => Buffer.from(String(text), from).toString(to),
  /** @param {{ latin1: string, charset: string }} given */
  decode: ({ latin1, charset }) => new TextDecoder(charset).decode(Buffer.from(String(latin1), "latin1")),
  /** @param {{ locale?: string, options?: Intl.DateTimeFormatOptions, time: number }} given */
  dateParts: ({ locale, options, time }) => new Intl.DateTimeFormat(locale, options).formatToParts(time),
  /** @param {{ locale?: string, options?: Intl.NumberFormatOptions, number: number }} given */
  numberText: ({ locale, options, number }) => new Intl.NumberFormat(locale, options).format(number),
};

/** @typedef {typeof HELPERS} Helpers */
/** @typedef {<Name extends keyof Helpers>(name: Name, given: Parameters<Helpers[Name]>[0]) => ReturnType<Helpers[Name]>} Help */

/** @param {string} call JSON of a helper's name and its argument. */
export function callHelper(call) {
  const [name, given] = JSON.parse(call);
  if (!Object.hasOwn(HELPERS, name)) throw new Error("There is no such helper");
  return JSON.stringify(HELPERS[/** @type {keyof Helpers} */ (name)](/** @type {never} */ (given)));
}
