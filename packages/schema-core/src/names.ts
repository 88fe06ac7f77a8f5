import { createHash } from "node:crypto";

/** The most characters that model providers take in a name. */
export const MAX_NAME_LENGTH = 64;

/** What a namespace looks like. It has no underscore, so a tool's name always shows its namespace. */
export const NAMESPACE_PATTERN = /^[a-z][a-z0-9-]{0,31}$/;

/** Turns any text, such as a file's name, into a valid namespace. */
export function toNamespace(text: string): string {
  const words =
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const joined = (/^[a-z]/.test(words[0] ?? "") ? words : ["api", ...words]).join("-");
  return joined.slice(0, 32).replace(/-$/, "");
}

/**
 * Names a namespace's tools. A name that is too long or shared gets a hash of its `identity` (such as its method and
 * path), so it does not depend on the order of the tools. A unique id can be given as a plain string.
 *
 * @example
 * nameTools("shop", ["listOrders"]); // ["shop_listOrders"]
 */
export function nameTools(namespace: string, tools: readonly (string | { id: string; identity: string })[]): string[] {
  const identified = tools.map((tool) => (typeof tool === "string" ? { id: tool, identity: tool } : tool));
  return assignNames(
    identified.map(({ id, identity }) => ({
      wanted: `${namespace}_${id.replace(/[^A-Za-z0-9_-]/gu, "_")}`,
      isExact: /^[A-Za-z0-9_-]+$/.test(id),
      identity,
    })),
  );
}

/**
 * Names a tool's arguments so that model providers accept them: `created[gte]` becomes `created_gte`. Where two
 * places share a name, the first of path, query, header, cookie and body keeps it and the others are `PLACE_NAME`.
 */
export function nameArguments(inputs: readonly { name: string; in: string }[]): string[] {
  const places = ["path", "query", "querystring", "header", "cookie", "body"];
  const firstPlace = new Map<string, number>();
  for (const input of inputs) {
    const name = safeArgument(input.name);
    firstPlace.set(name, Math.min(places.indexOf(input.in), firstPlace.get(name) ?? places.length));
  }
  return assignNames(
    inputs.map((input) => {
      const name = safeArgument(input.name);
      const wanted = firstPlace.get(name) === places.indexOf(input.in) ? name : `${input.in}_${name}`;
      return { wanted, isExact: wanted === input.name, identity: `${input.in} ${input.name}` };
    }),
  );
}

const SIGNS: Record<string, string> = { "<=": "_lte", ">=": "_gte", "<": "_lt", ">": "_gt", "!": "_not" };

function safeArgument(name: string): string {
  // As a key, `__proto__` would set an object's prototype and lose the value.
  if (/^[A-Za-z0-9_.-]+$/.test(name) && name !== "__proto__") return name;
  const spelled = name.replace(/[<>]=?|!/g, (sign) => SIGNS[sign] ?? sign);
  return spelled.match(/[A-Za-z0-9.-]+/g)?.join("_") ?? "value";
}

function assignNames(wishes: { wanted: string; isExact: boolean; identity: string }[]): string[] {
  const counts = new Map<string, { all: number; exact: number }>();
  for (const { wanted, isExact } of wishes) {
    const { all, exact } = counts.get(wanted) ?? { all: 0, exact: 0 };
    counts.set(wanted, { all: all + 1, exact: exact + Number(isExact) });
  }
  return wishes.map(({ wanted, isExact, identity }) => {
    const count = counts.get(wanted);
    const isOwn = count?.all === 1 || (isExact && count?.exact === 1);
    if (isOwn && wanted.length <= MAX_NAME_LENGTH) return wanted;
    return `${wanted.slice(0, MAX_NAME_LENGTH - 9)}_${createHash("sha256").update(identity).digest("hex").slice(0, 8)}`;
  });
}

/** The variables that hold the tokens of the server's own callers. No tool may send one to an API. */
export const CALLER_TOKENS = { local: "TOOLRAIL_TOKEN", operator: "TOOLRAIL_OPERATOR_TOKEN" };

/** The caller that owns what loops read, write and remember. It has no token. */
export const LOOP_CALLER = "loop";

/** Whether a variable is one of `CALLER_TOKENS`, in any letter case, as on Windows. */
export const isCallerToken = (variable: string) => Object.values(CALLER_TOKENS).includes(variable.toUpperCase());
