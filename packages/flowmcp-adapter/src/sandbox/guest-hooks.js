/**
 * Returns the functions through which the host reads a FlowMCP schema and runs its hooks. QuickJS runs this function
 * from its source text, so it cannot use anything else in this file.
 * @param {() => Promise<Record<string, unknown>>} load Imports the schema.
 */
export function createEntryPoints(load) {
  /** @typedef {Record<string, unknown>} Data */
  /** @typedef {Record<string, Record<string, (input: Data) => Promise<Data | undefined>> | undefined>} Handlers */

  /** @type {Handlers} */
  let handlers = {};

  /** @type {<Value>(value: Value) => Value} */
  const deepFreeze = (value) => {
    if (typeof value === "object" && value) for (const child of Object.values(value)) deepFreeze(child);
    return Object.freeze(value);
  };

  /** A stub for a missing list or library. It works just well enough to learn which tools have hooks. @type {object} */
  const anything = new Proxy(class {}, {
    get: (_, key) => (key === Symbol.iterator ? () => [].values() : anything),
    apply: () => anything,
    construct: () => anything,
  });

  return {
    async exports() {
      const module = await load();
      return { names: Object.keys(module), main: module.main, list: module.list };
    },
    /** @param {{ lists: Data, missing?: string[] }} given */
    async handlers({ lists, missing = [] }) {
      const create = /** @type {(given: Data) => Handlers} */ ((await load()).handlers);
      const stubs = Object.fromEntries(missing.map((name) => [name, anything]));
      handlers = create({ sharedLists: { ...stubs, ...deepFreeze(lists) }, libraries: stubs });
      const textsOf = (hooks = {}) =>
        Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, `${hook}`]));
      return Object.fromEntries(Object.entries(handlers).map(([tool, hooks]) => [tool, textsOf(hooks ?? {})]));
    },
    /** @param {{ tool: string, hook: string, input: Data, hidden: Data }} given */
    async hook({ tool, hook, input, hidden }) {
      for (const [name, value] of Object.entries(hidden)) {
        if (!Object.hasOwn(Object(input.payload), name))
          Object.defineProperty(input.payload, name, { value, writable: true });
      }
      const before = input.struct;
      if ("response" in input) Object.assign(Object(before), { data: input.response });
      const { struct = before, response } = (await handlers[tool]?.[hook]?.(input)) ?? {};
      return { struct: "response" in input ? { ...Object(struct), data: undefined } : struct, response };
    },
  };
}
