/**
 * Defines `URL` and `URLSearchParams` in the sandbox. QuickJS runs this function from its source text, so it cannot use
 * anything else in this file.
 * @param {import("./helpers.js").Help} help
 */
export function installUrl(help) {
  /** @typedef {[name: string, value: string]} Pair */

  class Params {
    #read;
    #write;
    /**
     * @param {string | Iterable<Pair> | Record<string, unknown>} [given]
     * @param {{ read(): Pair[], write(pairs: Pair[]): void }} [store] The query of the URL that it belongs to.
     */
    constructor(given = "", store = undefined) {
      const listed = typeof given === "string" ? help("parseQuery", given) : given;
      const entries = Symbol.iterator in listed ? [...listed] : Object.entries(listed);
      let pairs = entries.map(([name, value]) => /** @type {Pair} */ ([`${name}`, `${value}`]));
      /** @param {Pair[]} changed */
      const keep = (changed) => {
        pairs = changed;
      };
      this.#read = store?.read ?? (() => pairs);
      this.#write = store?.write ?? keep;
    }
    get size() {
      return this.#read().length;
    }
    getAll = (name = "") => this.#read().flatMap(([key, value]) => (key === `${name}` ? [value] : []));
    get = (name = "") => this.getAll(name)[0] ?? null;
    has = (name = "") => this.get(name) !== null;
    delete = (name = "") => this.#write(this.#read().filter(([key]) => key !== `${name}`));
    /** @type {(name: string, value: unknown) => void} */
    append = (name, value) => this.#write([...this.#read(), [`${name}`, `${value}`]]);
    /** @type {(name: string, value: unknown) => void} */
    set = (name, value) => {
      const first = this.#read().findIndex(([key]) => key === `${name}`);
      const others = this.#read().filter(([key]) => key !== `${name}`);
      this.#write(others.toSpliced(first < 0 ? others.length : first, 0, [`${name}`, `${value}`]));
    };
    sort = () => this.#write(this.#read().toSorted(([a], [b]) => Number(a > b) - Number(a < b)));
    entries = () => this.#read().values();
    keys = () =>
      this.#read()
        .map(([name]) => name)
        .values();
    values = () =>
      this.#read()
        .map(([, value]) => value)
        .values();
    /** @param {(value: string, name: string) => void} visit */
    forEach(visit) {
      for (const [name, value] of this.#read()) visit(value, name);
    }
    toString = () => help("writeQuery", this.#read());
    [Symbol.iterator] = this.entries;
  }

  class Url {
    /** @type {Record<string, string>} */
    #parts;
    /**
     * @param {unknown} href
     * @param {unknown} [base]
     */
    constructor(href, base) {
      this.#parts = help("url", { href: `${href}`, base: base === undefined ? base : `${base}` });
      for (const part of Object.keys(this.#parts)) {
        Object.defineProperty(this, part, { get: () => this.#parts[part], set: (text) => this.#change(part, text) });
      }
    }
    /** @type {(part: string, text: unknown) => void} */
    #change = (part, text) => {
      this.#parts = help("url", { href: this.toString(), change: { [part]: `${text}` } });
    };
    get searchParams() {
      return new Params("", {
        read: () => help("parseQuery", this.#parts.search ?? ""),
        write: (pairs) => this.#change("search", help("writeQuery", pairs)),
      });
    }
    toString = () => this.#parts.href ?? "";
    toJSON = this.toString;
  }

  Object.assign(globalThis, { URL: Url, URLSearchParams: Params });
}
