// JMESPath gives null where a value has the wrong type, so that `amount > 100` is not true of "500". A guard must not
// fail open, so here each such case is an error.

import { compile, type JSONValue, TreeInterpreter } from "@jmespath-community/jmespath";
import { isRecord } from "@toolrail/error-shape";
import { withExactOrder } from "../exact-order.ts";
import { withTimeLimit } from "../time-limit.ts";
import { spellings } from "../unchecked.ts";

export type Node = ReturnType<typeof compile>;
type Interpreter = typeof TreeInterpreter;

/** Whether a condition holds for a call's arguments, and the names of those that it read. Throws if it cannot tell. */
export function evaluateCondition(expression: string, args: object): { holds: boolean; read: string[] } {
  const read = new Set<string>();
  const interpreter = strict(TreeInterpreter.withScope({}), (name, owner) => owner === args && read.add(name));
  const negated: Node = { type: "NotExpression", child: compile(expression) };
  return { holds: !withTimeLimit(() => interpreter.search(negated, args as JSONValue)), read: [...read] };
}

/** The JSON Schema name of a value's type. */
export const typeName = (value: unknown) => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);

const literal = (value: unknown): Node => ({ type: "Literal", value: value as JSONValue });
const describe = (value: unknown) => (value === null ? "a missing value" : `a value of type ${typeName(value)}`);

function strict(interpreter: Interpreter, onField: (name: string, owner: unknown) => void): Interpreter {
  const { visit, withScope } = withExactOrder(interpreter);

  /** Checks a node's operands, and returns the node with their values in their place. */
  function checked(node: Node, value: JSONValue): Node {
    const operand = (child: Node) => interpreter.visit(child, value) ?? null;
    const list = (child: Node) => {
      const found = operand(child);
      if (found !== null && !Array.isArray(found)) throw new Error(`it takes ${describe(found)} for a list`);
      return literal(found);
    };
    if (node.type === "Flatten") return { ...node, child: list(node.child) };
    if (node.type === "FilterProjection") return { ...node, left: list(node.left) };
    // A slice is a projection too, and may be of a string.
    if (node.type === "Projection" && node.left.type !== "IndexExpression") return { ...node, left: list(node.left) };
    if (node.type === "Comparator") {
      const [left, right] = [operand(node.left), operand(node.right)];
      const isComparable =
        node.name === "EQ" || node.name === "NE"
          ? left === null || right === null || typeName(left) === typeName(right)
          : typeof left === "number" && typeof right === "number";
      if (!isComparable) throw new Error(`it compares ${describe(left)} with ${describe(right)}`);
      return { ...node, left: literal(left), right: literal(right) };
    }
    if (node.type === "Index" && value !== null) list({ type: "Current" });
    if (node.type === "Field" && value !== null) checkField(node.name, value);
    if (node.type === "Field") onField(node.name, value);
    return node;
  }

  interpreter.withScope = (scope) => strict(withScope.call(interpreter, scope), onField);
  interpreter.visit = (node, value) => visit.call(interpreter, checked(node, value as JSONValue), value);
  return interpreter;
}

function checkField(name: string, owner: unknown): void {
  if (!isRecord(owner)) throw new Error(`it reads ${name} from ${describe(owner)}`);
  const [whole = ""] = spellings(name);
  const other = Object.keys(owner).find((key) => key !== name && spellings(key).includes(whole));
  if (other !== undefined) throw new Error(`the API may take ${other.slice(0, 100)} for ${name}`);
}
