import { compile, type JSONValue, TreeInterpreter } from "@jmespath-community/jmespath";
import { type Failure, failure } from "@toolrail/error-shape";
import { withTimeLimit } from "../time-limit.ts";

const LONGEST_EXPRESSION = 2000;

/** Why `expression` is not JMESPath, if it is not. Ask before sending, so that a slip never costs a write's reply. */
export function invalidSelect(expression: string): Failure | undefined {
  try {
    if (expression.length > LONGEST_EXPRESSION) throw new Error(`it is over ${LONGEST_EXPRESSION} characters long`);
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

/** The part of `data` that a JMESPath expression picks; null if there is none. Throws if it fails or runs away. */
export function selectFrom(data: unknown, expression: string): unknown {
  const tree = compile(expression);
  // A selection can repeat shared parts without bound, which shows only when it is written out.
  return withTimeLimit(() => JSON.parse(JSON.stringify(TreeInterpreter.search(tree, data as JSONValue) ?? null)));
}
