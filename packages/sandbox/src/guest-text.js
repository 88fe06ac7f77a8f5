/**
 * Defines the usual globals for encoding and formatting text. QuickJS runs this function from its source text, so it
 * cannot use anything else in this file.
 * @param {import("./helpers.js").Help} help
 */
export function installText(help) {
  /** @type {(text: string, from: BufferEncoding, to: BufferEncoding) => string} */
  const recode = (text, from, to) => help("recode", { text: `${text}`, from, to });

  /** @param {Uint8Array} bytes */
  function toLatin1(bytes) {
    let text = "";
    for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    return text;
  }

  /**
   * @param {string | ArrayBuffer | Uint8Array} given
   * @param {BufferEncoding} [encoding]
   */
  function toBuffer(given, encoding = "utf8") {
    const bytes =
      typeof given === "string"
        ? Uint8Array.from(recode(given, encoding, "latin1"), (character) => character.charCodeAt(0))
        : new Uint8Array(given);
    const asText = (/** @type {BufferEncoding} */ to = "utf8") => recode(toLatin1(bytes), "latin1", to);
    return Object.defineProperty(bytes, "toString", { value: asText });
  }

  /** @type {(locale?: string, options?: Intl.DateTimeFormatOptions) => { format(date: Date): string }} */
  function DateTimeFormat(locale, options) {
    const formatToParts = (date = new Date()) => help("dateParts", { locale, options, time: Number(date) });
    const format = (date = new Date()) =>
      formatToParts(date)
        .map(({ value }) => value)
        .join("");
    return Object.assign({ format }, { formatToParts });
  }

  /** @type {(locale?: string, options?: Intl.NumberFormatOptions) => { format(number: number): string }} */
  function NumberFormat(locale, options) {
    return { format: (number) => help("numberText", { locale, options, number }) };
  }

  class Decoder {
    constructor(charset = "utf-8") {
      /** @param {ArrayBuffer | Uint8Array} bytes */
      this.decode = (bytes) => help("decode", { latin1: toLatin1(new Uint8Array(bytes)), charset });
    }
  }

  class Encoder {
    encode = (text = "") => new Uint8Array(toBuffer(text));
  }

  Object.assign(globalThis, {
    Buffer: { from: toBuffer },
    TextDecoder: Decoder,
    TextEncoder: Encoder,
    atob: (text = "") => recode(text, "base64", "latin1"),
    btoa: (text = "") => recode(text, "latin1", "base64"),
    Intl: { DateTimeFormat, NumberFormat },
    console: new Proxy({}, { get: () => () => {} }),
  });
}
