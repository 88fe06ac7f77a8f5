/**
 * Answers the host's questions about the module named `schema`. It runs inside QuickJS, from its text, so it uses
 * nothing else here. The module can tamper with it, so the host trusts no answer.
 * @param {(call: string) => string} helper
 * @param {((help: import("./helpers.js").Help) => void)[]} installers
 * @param {typeof import("./guest-fetch.js").installFetch} installFetch
 */
export function startRunner(helper, installers, installFetch) {
  /** @typedef {Record<string, unknown>} Data */
  /** @typedef {Record<string, Record<string, (input: Data) => Promise<Data | undefined>> | undefined>} Handlers */

  /** @type {string[]} */
  const events = [];
  /** @type {((reply: import("./sandbox.ts").Fetched) => void)[]} */
  const waiting = [];
  /** @type {Handlers} */
  let handlers = {};
  // Made by `Function`, so that no bundler takes it for an import of its own.
  /** @type {() => Promise<Data>} */
  const load = () => Function("return import('schema')")();
  /** @param {Data} event */
  const emit = (event) =>
    events.push(JSON.stringify(event, (_, value) => (typeof value === "bigint" ? `${value}` : value)));

  for (const install of installers) install((name, given) => JSON.parse(helper(JSON.stringify([name, given]))));
  installFetch((request) => new Promise((resolve) => emit({ id: waiting.push(resolve) - 1, request })));

  /** @type {<Value>(value: Value) => Value} */
  const frozen = (value) => {
    if (typeof value === "object" && value) for (const child of Object.values(value)) frozen(child);
    return Object.freeze(value);
  };

  /** Stands in for a missing list or library, just far enough to learn which tools have hooks. @type {object} */
  const anything = new Proxy(class {}, {
    get: (_, key) => (key === Symbol.iterator ? () => [].values() : anything),
    apply: () => anything,
    construct: () => anything,
  });

  const questions = {
    async exports() {
      const module = await load();
      return { names: Object.keys(module), main: module.main, list: module.list };
    },
    /** @param {{ lists: Data, lacking?: string[] }} given */
    async handlers({ lists, lacking = [] }) {
      const create = /** @type {(given: Data) => Handlers} */ ((await load()).handlers);
      const standIns = Object.fromEntries(lacking.map((name) => [name, anything]));
      handlers = create({ sharedLists: { ...standIns, ...frozen(lists) }, libraries: standIns });
      const textsOf = (hooks = {}) =>
        Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, `${hook}`]));
      return Object.fromEntries(Object.entries(handlers).map(([tool, hooks]) => [tool, textsOf(hooks ?? {})]));
    },
    /** @param {{ tool: string, hook: string, input: Data, aside: Data }} given */
    async hook({ tool, hook, input, aside }) {
      for (const [name, value] of Object.entries(aside)) {
        if (!Object.hasOwn(Object(input.payload), name))
          Object.defineProperty(input.payload, name, { value, writable: true });
      }
      const before = input.struct;
      if ("response" in input) Object.assign(Object(before), { data: input.response });
      const { struct = before, response } = (await handlers[tool]?.[hook]?.(input)) ?? {};
      return { struct: "response" in input ? { ...Object(struct), data: undefined } : struct, response };
    },
  };

  /** @param {{ question: keyof typeof questions, given: never }} message */
  async function answer({ question, given }) {
    try {
      emit({ answer: await questions[question](given) });
    } catch (error) {
      const { message = error, stack = "" } = Object(error);
      emit({ thrown: `${message}`.slice(0, 1000), line: Number(/schema:(\d+)/.exec(stack)?.[1] ?? 0) });
    }
  }

  return {
    /** @param {string} text */
    receive(text) {
      const message = JSON.parse(text);
      if (message.question) answer(message);
      else waiting[message.id]?.(message.reply);
    },
    drain: () => `[${events.splice(0).join()}]`,
  };
}
