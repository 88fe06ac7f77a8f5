import type { JsonSchema } from "@toolrail/error-shape";
import { inferEffect } from "@toolrail/schema-core";
import { type GraphQLNamedType, type GraphQLSchema, isAbstractType, isLeafType } from "graphql";
import type { GraphqlBinding, GraphqlTool, Paging, Step } from "../binding.ts";
import { type Input, toInputSchema } from "../schema/json-schema.ts";
import { defaultSelection, pageSelection, printSelection, refusalSelection, toOutline } from "../schema/selection.ts";
import {
  fieldsOf,
  findId,
  findItems,
  isLeaf,
  isList,
  isSingleObject,
  needsArguments,
  typeOf,
  wordsOf,
} from "../schema/types.ts";
import { findListPaging } from "./list-paging.ts";
import type { Route } from "./routes.ts";

const MAX_TAGGED_MEMBERS = 10;

/** A tool without the parts that come from its schema file. */
export type Draft = Omit<GraphqlTool, "name" | "namespace" | "binding"> & {
  id: string;
  binding: Pick<GraphqlBinding, "operation" | "request" | "search_path" | "result" | "paging" | "list_paging">;
};

/** Makes the tool for a route. `alsoSelected` is what its undo needs from the reply. */
export function generateTool(schema: GraphQLSchema, schema_file: string, route: Route, alsoSelected = ""): Draft {
  const { id, operation, field } = route;
  const type = typeOf(field);
  const isMutation = operation === "mutation";
  const { steps, inputs } = toSteps(route);
  const input = toInputSchema(inputs, isMutation);
  const items = isList(field) ? undefined : findItems(type);
  const selection = isLeaf(field) ? [] : defaultSelection(schema, type);
  const always = isMutation ? refusalSelection(schema, type) : items ? pageSelection(type) : [];
  const argument = selection.length > 0 && freeName("fields", "_", new Set(Object.keys(input.properties)));
  if (argument) input.properties[argument] = fieldsArgument(schema, items?.type ?? type, items !== undefined);
  const passed = steps.at(-1)?.arguments ?? [];
  const list_paging = !isMutation && !items && findListPaging(field, passed);
  const text = describe(route);
  return {
    id,
    ...text,
    ...(isMutation ? inferMutation(field.name, field.description) : { effect: "read" }),
    ...(field.deprecationReason && { deprecated: true }),
    tags: findSubjects(schema, items?.type ?? type, isMutation),
    input,
    output: toOutline(field.type, [...selection, ...always]),
    binding: {
      operation,
      request: {
        steps,
        ...(argument && {
          selection: printSelection(selection),
          always: `${printSelection(always)} ${alsoSelected}`.trim(),
          fields: { argument, schema_file },
        }),
        ...(isMutation && /(Payload|Response)$/.test(type.name) && { is_payload: true }),
      },
      ...(!isMutation && { search_path: toSearchPath(steps) }),
      result: steps.map((step) => step.field),
      ...(items && !isMutation && { paging: toPaging(passed, []) }),
      ...(list_paging && { list_paging }),
    },
  };
}

/** In `plantsByBedId`, the words after "by" say how plants are found, and not what is found. */
const toSearchPath = (steps: Step[]) => steps.map(({ field }) => `/${field.replace(/(By[A-Z]|_by_).*/, "")}`).join("");

/** The types that a tool gives or changes. An interface or a union with few members stands for those too. */
function findSubjects(schema: GraphQLSchema, type: GraphQLNamedType, isMutation: boolean): string[] {
  const held = fieldsOf(type).filter((field) => isSingleObject(field) && field.args.length === 0);
  const types = isMutation && !findId(type) ? held.map(typeOf) : [type];
  const subjects = types
    .filter((each) => !isLeafType(each) && each !== schema.getQueryType())
    .flatMap((each) => {
      const members = isAbstractType(each) ? schema.getPossibleTypes(each) : [];
      return [each, ...(members.length <= MAX_TAGGED_MEMBERS ? members : [])];
    });
  return [...new Set(subjects.map(({ name }) => name))];
}

export function inferMutation(id: string, description?: string | null) {
  const { description: summary, details } = splitDescription(description ?? "");
  return inferEffect({ id, atLeast: "write", summary, details });
}

/** Finds the variables that fill a connection's paging arguments. */
export function toPaging(passed: { name: string; variable: string }[], path: string[]): Paging {
  const known = passed.filter(({ name }) => /^(first|after|last|before|offset|skip)$/.test(name));
  return { path, ...Object.fromEntries(known.map(({ name, variable }) => [name.replace("skip", "offset"), variable])) };
}

/** The first sentence, and the rest. */
export function splitDescription(text: string): { description: string; details?: string } {
  const [, first = "", rest = ""] = /^(.*?(?:[.!?](?=\s+[A-Z])|(?=\n\s*\n)|$))(.*)$/s.exec(text.trim()) ?? [];
  return { description: first.replace(/\s+/g, " "), ...(rest.trim() && { details: rest.trim() }) };
}

/** A query's own description is usually a noun that leaves out its parent, so it follows a phrase that has both. */
function describe({ operation, parents, field }: Route) {
  const { description: own, details } = splitDescription(field.description ?? "");
  // By convention, these fields are whoever is signed in.
  const words = (name: string) => (/^(viewer|me)$/.test(name) ? "the authenticated user" : wordsOf(name).join(" "));
  if (operation === "mutation") return { description: own || words(field.name), ...(details && { details }) };
  const verb = isList(field) || findItems(typeOf(field)) ? "List" : "Get";
  const subject = words(field.name).replace(/^(get|list|all) /, "");
  const phrase = [`${verb} ${subject}`, ...parents.map(({ name }) => words(name)).reverse()].join(" of ");
  return { description: own ? `${phrase}: ${own}` : phrase, ...(details && { details }) };
}

/** An argument whose name a parent has used is called `FIELD_ARGUMENT`. */
function toSteps({ parents, field }: Route): { steps: Step[]; inputs: Input[] } {
  const inputs: Input[] = [];
  const taken = new Set<string>();
  const steps = [...parents, field].map(({ name: owner, args }) => ({
    field: owner,
    arguments: args.map((argument) => {
      const variable = freeName(argument.name, `${owner}_`, taken);
      taken.add(variable);
      inputs.push({ ...argument, name: variable });
      return { name: argument.name, variable, type: String(argument.type) };
    }),
  }));
  return { steps, inputs };
}

const freeName = (name: string, prefix: string, taken: Set<string>): string =>
  taken.has(name) ? freeName(prefix + name, prefix, taken) : name;

function fieldsArgument(schema: GraphQLSchema, type: GraphQLNamedType, isItem: boolean): JsonSchema {
  const fields = fieldsOf(type)
    .filter((field) => !field.deprecationReason)
    .map((field) => `${field.name}${needsArguments(field) ? "(…)" : ""}: ${field.type}`);
  const members = isAbstractType(type) ? schema.getPossibleTypes(type).map(({ name }) => name) : [];
  const sentences = [
    `A GraphQL selection to use in place of the default one, without the outer braces. Put braces after a field that is an object. It is made on ${isItem ? "each item, of " : ""}the type ${type.name}.`,
    fields.length > 0 && `Its fields are ${fields.join(", ")}.`,
    members.length > 0 && `Use "... on TYPE { }" for ${members.join(", ")}.`,
  ];
  return { type: "string", description: sentences.filter(Boolean).join(" ") };
}
