// Checks the selection that a caller gives in place of the default one.
import { statSync } from "node:fs";
import { nearest, ToolrailError } from "@toolrail/error-shape";
import { type Args, toPlainJson } from "@toolrail/schema-core";
import { concealedArguments } from "@toolrail/schema-core/calls";
import { readText } from "@toolrail/schema-core/files";
import {
  type GraphQLNamedType,
  type GraphQLSchema,
  Kind,
  parse,
  print,
  type SelectionSetNode,
  stripIgnoredCharacters,
  TypeInfo,
  validate,
  visit,
  visitWithTypeInfo,
} from "graphql";
import { type Generated, type GraphqlTool, writeOperation } from "../binding.ts";
import { describeError, parseSchema } from "../schema/read.ts";
import { defaultSelection, printSelection } from "../schema/selection.ts";
import { fieldsOf, findField, findItems, isLeaf, typeOf } from "../schema/types.ts";

/** Validation compares fields in pairs, so its cost grows faster than the selection. */
const MAX_TOKENS = 2000;

type Request = Generated & Required<Pick<Generated, "fields">>;

/** Gives the selection to send for a call. Throws `INVALID_ARGUMENT`, with a corrected example if it can find one. */
export type FieldsChecker = (tool: GraphqlTool, request: Request, args: Args) => Promise<string>;

export function createFieldsChecker(): FieldsChecker {
  const schemas = new Map<string, { version: string; schema: GraphQLSchema }>();

  async function loadSchema(file: string): Promise<GraphQLSchema> {
    const stats = statSync(file, { throwIfNoEntry: false });
    const version = `${stats?.ino} ${stats?.ctimeMs} ${stats?.size}`;
    const known = schemas.get(file);
    const schema = known?.version === version ? known.schema : await parseSchema(readText(file), file);
    schemas.set(file, { version, schema });
    return schema;
  }

  return async (tool, request, args) => {
    const { argument, schema_file } = request.fields;
    const { operation } = tool.binding;
    const schema = await loadSchema(schema_file);
    const root = (operation === "query" ? schema.getQueryType() : schema.getMutationType()) as GraphQLNamedType;
    const result = request.steps.reduce((type, { field }) => typeOf(findField(type, field) ?? { type }), root);
    const items = findItems(result);

    /** A connection's selection is made on its items, unless it names the connection's own fields. */
    const typeFor = ({ selections }: SelectionSetNode) => {
      const isOwn = selections.some((node) => node.kind === Kind.FIELD && findField(result, node.name.value));
      return items && !isOwn ? items.type : result;
    };
    // What is sent is printed from the parsed selection, so none of the caller's text can stand outside it.
    const check = (set: SelectionSetNode) => {
      const path = typeFor(set) === result ? [] : (items?.path ?? []);
      const selection = path.reduceRight((inner, { name }) => `${name} { ${inner} }`, toText(set));
      const [invalid] = validate(schema, parse(writeOperation(operation, request, args, selection).query));
      if (invalid) throw invalid;
      refuseMutations(schema, typeFor(set), set);
      return selection;
    };

    let given: SelectionSetNode | undefined;
    try {
      given = parseSelection(String(args[argument]));
      return check(given);
    } catch (error) {
      const type = given ? typeFor(given) : (items?.type ?? result);
      let example: string | undefined;
      try {
        const corrected = given && correct(schema, type, given);
        example = corrected && check(corrected) && toText(corrected);
      } catch {
        // The example then leaves the argument out, which gives the default selection.
      }
      const shown = Object.entries({ ...args, [argument]: example }).filter(
        ([name, value]) => value !== undefined && !concealedArguments(tool).includes(name),
      );
      throw new ToolrailError(
        "INVALID_ARGUMENT",
        `${argument} is not a valid selection on ${type.name}: ${describeError(error).message.slice(0, 400)}`,
        "Call again with corrected_example, or choose among valid_options.",
        {
          path: argument,
          valid_options: fieldsOf(type).map(({ name }) => name),
          corrected_example: toPlainJson(Object.fromEntries(shown)),
        },
      );
    }
  };
}

const toText = ({ selections }: SelectionSetNode) =>
  selections.map((node) => stripIgnoredCharacters(print(node))).join(" ");

function parseSelection(text: string): SelectionSetNode {
  const source = text.trimStart().startsWith("{") ? text : `{${text}\n}`;
  const [only, ...others] = parse(source, { maxTokens: MAX_TOKENS }).definitions;
  if (only?.kind !== Kind.OPERATION_DEFINITION || others.length > 0)
    throw new Error("It must be one selection, with no further operation or fragment.");
  return only.selectionSet;
}

/** A few schemas lead back to their mutation type from a result, and selecting one of its fields would run it. */
function refuseMutations(schema: GraphQLSchema, type: GraphQLNamedType, set: SelectionSetNode): void {
  const info = new TypeInfo(schema, type);
  const visitor = visitWithTypeInfo(info, {
    Field({ name }) {
      if (info.getParentType() === schema.getMutationType()) throw new Error(`${name.value} is a mutation.`);
    },
  });
  visit(set, visitor);
}

/** Fixes misspelt fields, drops unknown ones, and gives each object a selection and each scalar none. */
function correct(schema: GraphQLSchema, type: GraphQLNamedType, set: SelectionSetNode): SelectionSetNode {
  const selections = set.selections.flatMap((node): SelectionSetNode["selections"] => {
    if (node.kind !== Kind.FIELD || node.name.value === "__typename") return [node];
    const names = fieldsOf(type).map(({ name }) => name);
    const field = findField(type, node.name.value) ?? findField(type, nearest(node.name.value, names) ?? "");
    if (!field) return [];
    const named = { ...node, name: { ...node.name, value: field.name }, selectionSet: undefined };
    if (isLeaf(field)) return [named];
    const inner = node.selectionSet && correct(schema, typeOf(field), node.selectionSet);
    const usual = () => parseSelection(printSelection(defaultSelection(schema, typeOf(field), false)));
    return [{ ...named, selectionSet: inner?.selections.length ? inner : usual() }];
  });
  return { ...set, selections };
}
