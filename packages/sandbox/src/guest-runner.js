/**
 * The sandbox's side of the conversation with the host. QuickJS runs this function from its source text, so it cannot
 * use anything else in this file. Untrusted code can tamper with it, so the host checks everything that it sends.
 * @param {(call: string) => string} helper Calls one of the functions in helpers.js.
 * @param {((help: import("./helpers.js").Help) => void)[]} installers Each defines some standard globals.
 * @param {string[]} hostFunctions The names of the globals that call the host.
 * @param {(load: () => Promise<unknown>) => unknown} [setup] Returns the functions that the host can call.
 */
export function startRunner(helper, installers, hostFunctions, setup) {
  /** @type {string[]} */
  const events = [];
  /** @type {((result: unknown) => void)[]} */
  const waiting = [];
  // `Function` hides the import from bundlers, which would try to resolve it.
  const load = () => Function("return import('main')")();
  /** @param {object} event */
  const emit = (event) =>
    events.push(JSON.stringify(event, (_, value) => (typeof value === "bigint" ? `${value}` : value)));

  for (const install of installers) install((name, given) => JSON.parse(helper(JSON.stringify([name, given]))));
  for (const name of hostFunctions) {
    /** @param {unknown[]} args */
    const callHost = (...args) => new Promise((resolve) => emit({ id: waiting.push(resolve) - 1, name, args }));
    Object.assign(globalThis, { [name]: callHost });
  }
  const entryPoints = setup?.(load);

  /** @param {{ name: string, argument: unknown }} message */
  async function run({ name, argument }) {
    try {
      emit({ returned: { value: await (entryPoints ?? (await load()))[name](argument) } });
    } catch (error) {
      const { message = error, stack = "" } = Object(error);
      emit({ thrown: `${message}`.slice(0, 1000), line: Number(/main:(\d+)/.exec(stack)?.[1] ?? 0) });
    }
  }

  return {
    /** @param {string} text */
    receive(text) {
      const message = JSON.parse(text);
      if (message.name) run(message);
      else waiting[message.id]?.(message.result);
    },
    drain: () => `[${events.splice(0).join()}]`,
  };
}
