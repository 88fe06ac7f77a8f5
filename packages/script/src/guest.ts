/** Stands in a dry run for a value that only a real write would give. */
export const PLACEHOLDER = "<not known until it runs>";

/** A run's clock and random seed, which stay the same each time that it is sent. */
export type Start = { now: number; seed: number };

/**
 * The sandbox's `setup`: it defines what a script can use. A script can tamper with all of it, so the host trusts nothing
 * that it sends. `writes` counts the writes seen so far, which tells a read before a write from the same read after it.
 */
export const guestSetup = ({ now, seed }: Start) => `(load) => {
  const { request: send, isWrite } = globalThis;
  delete globalThis.request;
  delete globalThis.isWrite;
  const logs = [];
  let writes = 0;
  let unanswered = 0;
  let hasEnded = false;
  let seed = ${seed};

  globalThis.Date = new Proxy(Date, {
    construct: (target, args, kind) => Reflect.construct(target, args.length ? args : [${now}], kind),
    apply: (target) => new target(${now}).toString(),
  });
  Date.now = () => ${now};
  Date.prototype.constructor = Date;
  Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const log = (...values) =>
    void logs.push(values.map((each) => (typeof each === "object" && !(each instanceof Error) ? JSON.stringify(each) : String(each))).join(" "));
  globalThis.console = { log, info: log, warn: log, error: log, debug: log };

  const unknown = new Proxy({}, {
    get: (_, key) =>
      key === "toJSON" || key === Symbol.toPrimitive ? () => ${JSON.stringify(PLACEHOLDER)} : key === "then" || typeof key === "symbol" ? undefined : unknown,
  });

  // The error is made where the script calls, so that it has that line.
  async function ask(error, message) {
    if (typeof message.tool !== "string") throw Object.assign(error, { message: "The first argument must be a tool's name" });
    // Work that the script has left behind stops here, since nobody would see its errors.
    if (hasEnded) await new Promise(() => {});
    const reply = await send({ ...message, writes });
    if (reply.error) throw Object.assign(error, reply.error, { failure: reply.error });
    if (reply.is_write) writes++;
    return reply;
  }

  function track(promise) {
    unanswered++;
    return promise.finally(() => unanswered--);
  }

  function findLists(data, depth) {
    if (Array.isArray(data)) return [data];
    return depth && data && typeof data === "object" ? Object.values(data).flatMap((each) => findLists(each, depth - 1)) : [];
  }

  function findList(error, data, pick) {
    if (pick) return pick(data) ?? [];
    if (data == null) return [];
    const lists = [1, 2, 3].map((depth) => findLists(data, depth)).find((found) => found.length) ?? [];
    if (lists.length === 1) return lists[0];
    const message = "The reply has " + lists.length + " lists. Choose with a third argument, such as (reply) => reply.items";
    throw Object.assign(error, { message: message + ". Its fields: " + Object.keys(data).slice(0, 20).join(", ") });
  }

  // For each list that is being gone through and has more pages, the function that reads the rest.
  const unread = new Set();

  async function* pages(error, tool, args, pick) {
    const buffered = [];
    let cursor;
    let queue = Promise.resolve();
    const readRest = () => readWhile(() => true);
    const readWhile = (isWanted) => track(queue = queue.then(async () => {
      while (unread.has(readRest) && isWanted()) {
        const reply = await ask(error, { tool, args, cursor, is_list: true });
        if (!reply.is_unknown) buffered.push(findList(error, reply.data, pick));
        cursor = reply.cursor;
        if (cursor === undefined) unread.delete(readRest);
      }
    }));
    unread.add(readRest);
    try {
      while (await readWhile(() => buffered.length === 0).then(() => buffered.length)) yield* buffered.shift();
    } finally {
      unread.delete(readRest);
    }
  }

  // A write can shift a list's later pages, so that items would be skipped or seen twice. Those pages are read first.
  const effects = new Map();
  async function readListsBefore(tool) {
    if (!effects.has(tool)) effects.set(tool, isWrite(tool));
    if (await effects.get(tool)) await Promise.all([...unread].map((readRest) => readRest()));
  }

  async function callTool(error, tool, args, options) {
    if (options !== undefined) throw Object.assign(error, { message: "call takes a tool and its arguments, and no options" });
    if (unread.size > 0 && typeof tool === "string") {
      // The script may change its object while this waits.
      args = JSON.parse(JSON.stringify({ args }, (_, value) => (typeof value === "bigint" ? String(value) : value))).args;
      await readListsBefore(tool);
    }
    const reply = await ask(error, { tool, args });
    return reply.is_unknown ? unknown : reply.data;
  }

  globalThis.call = (tool, args, options) => track(callTool(new Error(), tool, args, options));
  globalThis.items = (tool, args, pick) => pages(new Error(), tool, args, pick);

  return {
    async main() {
      try {
        const value = await (await load()).default();
        if (unanswered > 0) throw "It returned before its calls had ended. Await every call, and every function that makes one";
        return { value, logs };
      } catch (error) {
        const { message = error, stack = "", failure } = Object(error);
        const line = Number(/main:(\\d+)/.exec(stack)?.[1] ?? 0);
        return { thrown: { message: String(message).slice(0, 1000), line, failure }, logs };
      } finally {
        hasEnded = true;
      }
    },
  };
}`;
