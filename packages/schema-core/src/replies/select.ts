import { compile, type JSONValue, TreeInterpreter } from "@jmespath-community/jmespath";
import { type Failure, failure } from "@toolrail/error-shape";
import { isLongNumber, withExactLiterals, withExactOrder } from "../exact-order.ts";
import { jsonSizer } from "../sizes.ts";
import { withTimeLimit } from "../time-limit.ts";

const MAX_EXPRESSION_LENGTH = 2000;

/** The limit for all the values that an expression builds, which is four times the largest reply. */
const MAX_BUILT_BYTES = 64 * 2 ** 20;
const BUILDS = /^(MultiSelect|Function)|Projection$/;

type Interpreter = typeof TreeInterpreter;

/** Why `expression` is not JMESPath, if it is not. Ask before sending, so that a typo never costs a write's reply. */
export function invalidSelect(expression: string): Failure | undefined {
  try {
    if (expression.length > MAX_EXPRESSION_LENGTH)
      throw new Error(`it is over ${MAX_EXPRESSION_LENGTH} characters long`);
    compile(expression);
    return undefined;
  } catch (error) {
    return failure(
      "INVALID_ARGUMENT",
      `select is not valid JMESPath: ${(error as Error).message}`,
      "Call again with an expression such as items[].{id: id, name: name}, or without select.",
      { path: "select", received: expression.slice(0, 200), expected: "a JMESPath expression" },
    );
  }
}

/** The part of `data` that a JMESPath expression picks; null if there is none. Throws if it fails or passes a limit. */
export function selectFrom(data: unknown, expression: string): unknown {
  const tree = compile(withExactLiterals(expression));
  const interpreter = metered(TreeInterpreter.withScope({}), { left: MAX_BUILT_BYTES, sizeOf: jsonSizer() });
  return withTimeLimit(() => JSON.parse(JSON.stringify(interpreter.search(tree, data as JSONValue) ?? null)));
}

/** Counts the memory that an interpreter's values take. A short expression can fill memory well within the time limit. */
function metered(interpreter: Interpreter, budget: { left: number; sizeOf(value: unknown): number }): Interpreter {
  const { visit, withScope, runtime } = withExactOrder(interpreter);
  const { callFunction } = runtime;
  const afford = (bytes: number) => {
    if (bytes > budget.left) throw new Error(`it builds more than ${MAX_BUILT_BYTES / 2 ** 20} MB`);
    return bytes;
  };
  interpreter.withScope = (scope) => metered(withScope.call(interpreter, scope), budget);
  interpreter.visit = (node, value) => {
    const result = visit.call(interpreter, node, value);
    if (BUILDS.test(node.type)) budget.left -= afford(budget.sizeOf(result));
    return result;
  };
  runtime.callFunction = (name, args) => {
    // The library would round it.
    if (name === "to_number" && isLongNumber(args[0])) return args[0];
    afford(mostGrowth(name, args));
    return callFunction.call(runtime, name, args);
  };
  return interpreter;
}

/** The most memory that a function may take in one go, for those that can take far more than they are given. */
function mostGrowth(name: string, [first, second, third, fourth]: unknown[]): number {
  const lengthOf = (value: unknown) => (typeof value === "string" || Array.isArray(value) ? value.length : 0);
  const slots = (count: unknown) => 8 * (Number(count) || 0);
  if (name === "join") return lengthOf(first) * lengthOf(second);
  if (name === "replace") return (lengthOf(first) / (lengthOf(second) || 1)) * lengthOf(third) + slots(fourth);
  return name.startsWith("pad_") ? slots(second) : 0;
}
