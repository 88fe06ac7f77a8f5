// Guesses from their names which mutations create, update and delete one type. The rules check each guess.
import type { CallTemplate, Undo } from "@toolrail/schema-core";
import { type GraphQLNamedType, type GraphQLSchema, isAbstractType, isInputObjectType, isObjectType } from "graphql";
import { type Input, isRequired } from "../schema/json-schema.ts";
import { nest, printSelection } from "../schema/selection.ts";
import {
  type Field,
  fieldsOf,
  findField,
  findId,
  findItems,
  isLeaf,
  isList,
  isSingleObject,
  plainFields,
  typeOf,
  wordsOf,
} from "../schema/types.ts";
import type { Route } from "../tools/routes.ts";
import { setAt } from "./set-at.ts";

const VERBS = {
  create: /^(create|insert|add)$/,
  update: /^(update|edit|patch|modify)$/,
  delete: /^(delete|destroy|remove)$/,
};

/** A way to undo a mutation, and what its reply must include for that. */
export type Guess = { undo: Undo; selection?: string };

/** An argument, at `path`, that takes the value of one of an object's fields. */
type Key = { path: string[]; field: Field };

/** A tool that addresses one object by `keys`. */
type Addressed = { tool: string; route: Route; keys: Key[] };

/** Finds the guesses for a schema's routes, given the name of each one's tool. */
export function guessUndo(schema: GraphQLSchema, names: Map<Route, string>): Map<Route, Guess> {
  const types = new Map(
    Object.values(schema.getTypeMap())
      .filter(isObjectType)
      .map((type) => [wordsOf(type.name).join(" "), type]),
  );
  const roots = [...names.keys()].filter(({ parents }) => parents.length === 0);
  const lookups = roots.filter(({ operation, field }) => operation === "query" && isSingleObject(field));
  const mutations = new Map<GraphQLNamedType, { verb: string; route: Route }[]>();
  for (const route of roots.filter(({ operation }) => operation === "mutation")) {
    const { verb, subject } = readName(route.field.name);
    const type = types.get(subject);
    if (verb && type) mutations.set(type, [...(mutations.get(type) ?? []), { verb, route }]);
  }

  const guesses = new Map<Route, Guess>();
  for (const [type, own] of mutations) {
    const address = (route: Route): Addressed[] => {
      const keys = findKeys(
        route.field.args,
        type,
        route.operation === "mutation" && readName(route.field.name).verb === "update",
      );
      return keys ? [{ tool: names.get(route) ?? "", route, keys }] : [];
    };
    const withVerb = (wanted: string) => own.filter(({ verb }) => verb === wanted).map(({ route }) => route);
    // A lookup such as `node(id)` serves a type that has none of its own.
    const general = ({ field }: Route) => {
      const found = typeOf(field);
      return isAbstractType(found) && isObjectType(type) && schema.isSubType(found, type);
    };
    const reads = [...lookups.filter(({ field }) => typeOf(field) === type), ...lookups.filter(general)]
      .filter(({ field }) => !field.args.some(({ name }) => name === "fields"))
      .flatMap(address);
    const byId = (candidates: Addressed[]) =>
      candidates.find(({ keys }) => keys.every(({ field }) => field === findId(type))) ?? candidates[0];
    // Beside a delete, `removeMember` probably only takes the object out of something.
    const deletes = withVerb("delete").filter(({ field }) => !wordsOf(field.name).includes("remove"));
    const removals = deletes.length > 0 ? deletes : withVerb("delete");
    const [read, remove] = [byId(reads), byId(removals.flatMap(address))];

    for (const route of withVerb("create")) {
      const guess = read && guessCreate(type, route.field, read, remove);
      if (guess) guesses.set(route, guess);
    }
    for (const { route, keys } of withVerb("update").flatMap(address)) {
      const sent = (field: Field) => keys.find((key) => key.field === field)?.path;
      const same = reads.find(
        (each) => each.keys.length === keys.length && each.keys.every(({ field }) => sent(field)),
      );
      const template =
        same && toTemplate(same, (field) => ["$args", ...(sent(field) ?? [])], stateSelection(type, false));
      if (template) guesses.set(route, { undo: { kind: "update", read: template } });
    }
  }
  return guesses;
}

/** Reads `createPlant`, `plantCreate`, `updatePlantById` and `insert_plant_one`. */
function readName(name: string): { verb?: string; subject: string } {
  const words = wordsOf(name)
    .join(" ")
    .replace(/ by .*| one$/, "")
    .split(" ");
  for (const [verb, pattern] of Object.entries(VERBS)) {
    if (pattern.test(words[0] ?? "")) return { verb, subject: words.slice(1).join(" ") };
    if (pattern.test(words.at(-1) ?? "")) return { verb, subject: words.slice(0, -1).join(" ") };
  }
  return { subject: "" };
}

function guessCreate(type: GraphQLNamedType, create: Field, read: Addressed, remove?: Addressed): Guess | undefined {
  const holders = fieldsOf(typeOf(create)).filter((field) => typeOf(field) === type && isSingleObject(field));
  const path = typeOf(create) === type ? [] : holders;
  if (isList(create) || (typeOf(create) !== type && holders.length !== 1)) return undefined;
  // `addMember(team, memberId)` links an object that exists, and deleting that would destroy it.
  const isLink =
    wordsOf(create.name).includes("add") && leavesOf(create.args).some((leaf) => namesId(leaf.input, type));
  if (isLink) return undefined;
  const source = (field: Field) => ["$result", ...path.map(({ name }) => name), field.name];
  const needed = new Set([...read.keys, ...(remove?.keys ?? [])].map(({ field }) => field));
  return {
    undo: {
      kind: "create",
      read: toTemplate(read, source, stateSelection(type, true)),
      ...(remove && { inverse: toTemplate(remove, source) }),
    },
    selection: printSelection(
      nest(
        path,
        [...needed].flatMap((field) => nest([field])),
      ),
    ),
  };
}

/**
 * The arguments that say which object is meant: its id, or else the required ones, if each is a field of the type. Only
 * an update may require anything more.
 */
function findKeys(inputs: readonly Input[], type: GraphQLNamedType, isUpdate: boolean): Key[] | undefined {
  const leaves = leavesOf(inputs);
  const toKey = ({ input, path }: (typeof leaves)[number]): Key[] => {
    const field = findField(type, input.name) ?? (namesId(input, type) ? findId(type) : undefined);
    return field && isLeaf(field) && isLeaf(input) && !isList(input) ? [{ path, field }] : [];
  };
  const isId = ({ field }: Key) => field === findId(type);
  const needed = leaves.filter(({ isNeeded }) => isNeeded);
  const required = needed.flatMap(toKey);
  if (!isUpdate && required.length < needed.length) return undefined;
  const id = required.find(isId) ?? (required.length === 0 ? leaves.flatMap(toKey).find(isId) : undefined);
  if (id && (isUpdate || required.length === 0)) return [id];
  return required.length > 0 ? required : undefined;
}

/** The arguments, with each input object replaced by its fields. */
function leavesOf(inputs: readonly Input[]) {
  return inputs.flatMap((input) => {
    const inner = typeOf(input);
    if (!isInputObjectType(inner) || isList(input)) return [{ input, path: [input.name], isNeeded: isRequired(input) }];
    return Object.values(inner.getFields()).map((each) => ({
      input: each,
      path: [input.name, each.name],
      isNeeded: isRequired(input) && isRequired(each),
    }));
  });
}

/** Whether an input is called `id`, or `plantId` for the type `Plant`. */
const namesId = ({ name }: Input, type: GraphQLNamedType) =>
  name === findId(type)?.name || wordsOf(name).join(" ") === `${wordsOf(type.name).join(" ")} id`;

function toTemplate({ tool, keys }: Addressed, source: (field: Field) => string[], fields?: string): CallTemplate {
  const args: CallTemplate["args"] = fields ? { fields } : {};
  for (const { path, field } of keys) setAt(args, path, { $from: source(field).join(".") });
  return { tool, args };
}

/**
 * What undo compares: every scalar, and the ids of direct relations. `withChildren` adds a look at each list of related
 * objects, because deleting the object may delete those too.
 */
function stateSelection(type: GraphQLNamedType, withChildren: boolean): string {
  const identify = (other: GraphQLNamedType) => findId(other)?.name ?? "__typename";
  const fields = plainFields(type).flatMap((field) => {
    const other = typeOf(field);
    if (isLeaf(field)) return field.name;
    if (isSingleObject(field)) return findId(other) ? `${field.name} { id: ${identify(other)} }` : [];
    if (!withChildren) return [];
    const items = findItems(other);
    const size = field.args.some(({ name }) => name === "first") ? "(first: 50)" : "";
    const listed = (items?.path ?? []).reduceRight(
      (inner, { name }) => `${name} { ${inner} }`,
      identify(items?.type ?? other),
    );
    return `${field.name}${size} { ${listed} }`;
  });
  // Undo takes an object with no `id` for a wrapper around one of its relations.
  const id = findField(type, "id") ? [] : `id: ${identify(type)}`;
  return `... on ${type.name} { ${[id, fields].flat().join(" ")} }`;
}
