import { compile, isRegistered } from "@jmespath-community/jmespath";
import { isRecord, type JsonSchema, nearest, type SchemaView, viewSchema } from "@toolrail/error-shape";
import { type Node, typeName } from "./evaluate.ts";

/** Why an expression is not a condition, if it is not. */
export function conditionProblem(expression: string): string | undefined {
  try {
    const unknown = unknownFunction(compile(expression));
    return unknown && `calls ${unknown}, which is not a JMESPath function`;
  } catch (error) {
    return `is not valid JMESPath (${(error as Error).message}); a number needs backticks, as in amount > \`100\``;
  }
}

function unknownFunction(node: Node): string | undefined {
  if (node.type === "Function" && !isRegistered(node.name)) return node.name;
  return children(node).map(unknownFunction).find(Boolean);
}

const children = (node: Node) =>
  (node.type === "Literal" ? [] : Object.values(node).flat().filter(isRecord)) as unknown as Node[];

/** What in a condition cannot work with any of these inputs: a field that none has, or a value that it never holds. */
export function findMismatches(expression: string, inputs: JsonSchema[]): string[] {
  const found = new Set<string>();

  /** Returns the schemas of a node's value. An empty list means that they are not known. */
  function visit(node: Node, views: SchemaView[]): SchemaView[] {
    const items = (list: Node) => visit(list, views).map((view) => view.child(0));
    switch (node.type) {
      case "Current":
      case "Identity":
        return views;
      case "Field": {
        const owners = views.filter((view) => view.keys().includes(node.name));
        const keys = views.flatMap((view) => view.keys());
        if (owners.length === 0 && keys.length > 0 && !views.some(isOpen)) {
          const meant = nearest(node.name, keys);
          found.add(`reads ${node.name}, which is not an argument${meant ? `; did you mean ${meant}?` : ""}`);
        }
        return owners.map((view) => view.child(node.name));
      }
      case "Subexpression":
      case "Pipe":
        return visit(node.right, visit(node.left, views));
      case "Flatten":
        return visit(node.child, views).filter((view) => !view.child(0).types.includes("array"));
      case "Projection":
        visit(node.right, items(node.left));
        return [];
      case "FilterProjection":
        for (const child of [node.condition, node.right]) visit(child, items(node.left));
        return [];
      case "Comparator":
        for (const [own, other] of [
          [node.left, node.right],
          [node.right, node.left],
        ] as const) {
          const held = visit(own, views);
          if (other.type !== "Literal" || other.value === null || held.length === 0) continue;
          const isOrdering = node.name !== "EQ" && node.name !== "NE";
          const shown = JSON.stringify(other.value);
          if (isOrdering && typeof other.value !== "number") found.add(`orders by ${shown}, which is not a number`);
          else if (!held.some((view) => mayHold(view, other.value, isOrdering)))
            found.add(`compares ${shown} with an argument that is ${held[0]?.label()}`);
        }
        return [];
      case "ExpressionReference":
      case "IndexExpression":
      case "ValueProjection":
        return [];
      default:
        for (const child of children(node)) visit(child, views);
        return [];
    }
  }

  visit(compile(expression), inputs.map(viewSchema));
  return [...found];
}

const isOpen = ({ schemas }: SchemaView) => schemas.some(({ additionalProperties }) => additionalProperties);

function mayHold({ types, options }: SchemaView, value: unknown, isOrdering: boolean): boolean {
  if (options && !isOrdering && typeof value !== "object") return options.includes(value);
  return types.length === 0 || types.some((type) => type.replace("integer", "number") === typeName(value));
}
