// Tools from a file of the user's own operations.
import type { Problem } from "@toolrail/schema-core";
import { readText, toProblem } from "@toolrail/schema-core/files";
import {
  type DocumentNode,
  type FieldNode,
  type GraphQLInputType,
  type GraphQLSchema,
  Kind,
  type OperationDefinitionNode,
  parse,
  print,
  type SelectionSetNode,
  separateOperations,
  TokenKind,
  typeFromAST,
  validate,
  valueFromASTUntyped,
} from "graphql";
import type { Paging } from "../binding.ts";
import { toInputSchema } from "../schema/json-schema.ts";
import { describeError } from "../schema/read.ts";
import { findField, wordsOf } from "../schema/types.ts";
import { type Draft, inferMutation, splitDescription, toPaging } from "./generate.ts";

/** Makes a tool of each operation in `file`. A bad operation costs only its own tool. */
export function readOperations(schema: GraphQLSchema, file: string): { drafts: Draft[]; problems: Problem[] } {
  let document: DocumentNode;
  try {
    document = parse(readText(file));
  } catch (error) {
    return { drafts: [], problems: [{ ...describeError(error), ...toProblem(error, file) }] };
  }
  const separate = separateOperations(document);
  const drafts: Draft[] = [];
  const problems: Problem[] = [];
  const operations = document.definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION);
  for (const node of operations) {
    const id = node.name?.value ?? "";
    const own = separate[id] ?? document;
    const report = (problem: { message: string; line?: number }) =>
      problems.push({ severity: "error", file, line: node.loc?.startToken.line, ...problem });
    const [invalid] = validate(schema, own);
    if (!id) report({ message: "An operation needs a name, which becomes its tool's" });
    else if (operations.some((other) => other !== node && other.name?.value === id))
      report({ message: `Two operations are named ${id}` });
    else if (node.operation === "subscription") report({ message: `${id} is a subscription, which cannot be a tool` });
    else if (invalid) report(describeError(invalid));
    else drafts.push(toDraft(schema, id, node, own));
  }
  return { drafts, problems };
}

function toDraft(schema: GraphQLSchema, id: string, node: OperationDefinitionNode, document: DocumentNode): Draft {
  const operation = node.operation === "mutation" ? "mutation" : "query";
  const inputs = (node.variableDefinitions ?? []).map(({ variable, type, defaultValue }) => ({
    name: variable.name.value,
    type: typeFromAST(schema, type) as GraphQLInputType,
    defaultValue: defaultValue && valueFromASTUntyped(defaultValue),
  }));
  const roots = fieldsIn(node.selectionSet, document);
  const [only] = roots.length === 1 ? roots : [];
  const comment = commentAbove(node);
  const mutation = schema.getMutationType();
  // The operation's own name must not hide what its fields do.
  const effects = [
    inferMutation(id, comment),
    ...roots
      .flatMap((root) => [root, ...fieldsIn(root.selectionSet, document).filter((each) => each.arguments?.length)])
      .map(({ name }) => inferMutation(name.value, mutation && findField(mutation, name.value)?.description)),
  ];
  const paging = operation === "query" && findPaging(only ? [only] : roots, document, []);
  return {
    id,
    ...splitDescription(comment || wordsOf(id).join(" ")),
    ...(operation === "query"
      ? { effect: "read" }
      : (effects.find(({ effect }) => effect === "destructive") ?? { effect: "write" })),
    input: toInputSchema(inputs, operation === "mutation"),
    binding: {
      operation,
      request: print(document),
      result: only ? [keyOf(only)] : [],
      ...(paging && { paging: { ...paging, path: paging.path.slice(only ? 1 : 0) } }),
    },
  };
}

const keyOf = (field: FieldNode) => (field.alias ?? field.name).value;

/** The fields of a selection, including those in its fragments. */
function fieldsIn(set: SelectionSetNode | undefined, document: DocumentNode): FieldNode[] {
  return (set?.selections ?? []).flatMap((node) => {
    if (node.kind === Kind.FIELD) return node;
    if (node.kind === Kind.INLINE_FRAGMENT) return fieldsIn(node.selectionSet, document);
    const fragments = document.definitions.filter((each) => each.kind === Kind.FRAGMENT_DEFINITION);
    return fieldsIn(fragments.find(({ name }) => name.value === node.name.value)?.selectionSet, document);
  });
}

/** The first field whose `after` is a variable. */
function findPaging(fields: FieldNode[], document: DocumentNode, parents: string[]): Paging | undefined {
  for (const field of fields) {
    const path = [...parents, keyOf(field)];
    const passed = (field.arguments ?? []).flatMap(({ name, value }) =>
      value.kind === Kind.VARIABLE ? [{ name: name.value, variable: value.name.value }] : [],
    );
    const own = toPaging(passed, path);
    const paging = own.after ? own : findPaging(fieldsIn(field.selectionSet, document), document, path);
    if (paging) return paging;
  }
  return undefined;
}

function commentAbove({ loc }: OperationDefinitionNode): string {
  const lines: string[] = [];
  for (let token = loc?.startToken; token?.prev?.kind === TokenKind.COMMENT; token = token.prev) {
    if (token.prev.line !== token.line - 1) break;
    lines.unshift(token.prev.value.trim());
  }
  return lines.join("\n");
}
