import { type JsonSchema, viewSchema } from "@toolrail/error-shape";
import type { Args, HttpTool, Undo } from "@toolrail/schema-core";
import { normalizeName, pathArguments, pathShape, URL_FIELDS } from "@toolrail/schema-core/http";
import { findListInverse } from "./list-inverses.ts";

// Each candidate that is wrong costs one read after the write.
const MAX_CANDIDATES = 5;
const MAX_RESOURCES = 20;

/** Fields by which replies usually name their object, the likeliest first. */
const ID_FIELDS = ["id", "number", "index", "uuid", "slug", "key", "name"];
const OWNER_FIELDS = ["login", "username", "slug", "name", "id"];
/** What a DELETE may require besides its path, and where that comes from. `$left` is the object as its create left it. */
const DELETE_ARGUMENTS: Record<string, string> = {
  sha: "$left.sha",
  version: "$left.version",
  revision: "$left.revision",
  rev: "$left._rev",
  message: "$args.message",
};

/** The operations that read and delete the resource at one path. */
type Resource = { read: HttpTool; remove?: HttpTool };

/** Adds candidate inverses to each write. `creates` names the operations that answer 201. */
export function withInverses(tools: HttpTool[], creates: ReadonlySet<string>): HttpTool[] {
  const byRoute = new Map(tools.map((tool) => [`${tool.binding.method} ${pathShape(tool.binding)}`, tool]));
  const resourceAt = (shape: string): Resource | undefined => {
    const [read, remove] = ["GET", "DELETE"].map((method) => byRoute.get(`${method} ${shape}`));
    // A GET with side effects must never be used to read an object back.
    return read?.effect === "read" && needsOnlyPath(read)
      ? { read, ...(remove && needsOnlyPath(remove, Object.keys(DELETE_ARGUMENTS)) && { remove }) }
      : undefined;
  };
  const itemsByNoun = new Map<string, Resource[]>();
  for (const { binding } of tools) {
    const shape = pathShape(binding);
    // If POST /users makes users, then POST /teams/{id}/users probably attaches one, and must not be undone by deleting it.
    const hasOwnCreate = byRoute.has(`POST ${shape.slice(0, -"/{}".length)}`);
    const resource = binding.method === "GET" && shape.endsWith("/{}") && !hasOwnCreate && resourceAt(shape);
    const known = itemsByNoun.get(nounOf(shape)) ?? [];
    if (resource && known.length < MAX_RESOURCES) itemsByNoun.set(nounOf(shape), [...known, resource]);
  }

  const inversesOf = (tool: HttpTool): Undo[] => {
    const { method } = tool.binding;
    const shape = pathShape(tool.binding);
    const values = pathArguments(tool.binding).map((name) => `$args.${name}`);
    const certainty = creates.has(tool.name) ? {} : { may_find: true };
    // Destructive POSTs are skipped: deleting the record of a refund or a purge would not reverse it.
    if (tool.effect === "read" || (method === "POST" && tool.effect !== "write")) return [];

    const pair = findListInverse(tool, (verb, path) => byRoute.get(`${verb} ${path}`));
    const list = pair && resourceAt(pair.shape)?.read;
    if (list) {
      const owner = values.slice(0, pathArguments(list.binding).length);
      return [{ kind: "members", read: callOf(list, owner), inverse: callOf(pair.inverse, owner) }];
    }

    const isItem = shape.endsWith("/{}");
    const own = method === "DELETE" ? undefined : resourceAt(shape);
    if (method === "POST" && !(own && (isItem || isSettings(own.read, byRoute)))) {
      // An object may have a different path from the one that creates it: POST /user/repos creates
      // /repos/{owner}/{repo}.
      const child = resourceAt(`${shape}/{}`) ?? resourceAt(`${shape}/id/{}`);
      const elsewhere = creates.has(tool.name) ? itemsByNoun.get(nounOf(shape)) : undefined;
      const resources = child ? [child].filter(({ remove }) => remove || creates.has(tool.name)) : (elsewhere ?? []);
      return resources
        .flatMap((resource) => addresses(tool, resource.read).map((values) => creation(resource, values)))
        .slice(0, MAX_CANDIDATES)
        .map((undo) => (child ? { ...undo, ...certainty } : { ...undo, is_elsewhere: true }));
    }
    if (!own) return [];
    // A write to an object's own address may create it, whatever it answers. The read before it tells.
    const mayCreate = creates.has(tool.name) || (method !== "PATCH" && isItem && own.remove);
    const mayUpdate =
      tool.binding.body && !(method === "POST" && creates.has(tool.name) && byRoute.has(`PUT ${shape}`));
    return [
      ...(mayUpdate ? [{ kind: "update" as const, read: callOf(own.read, values) }] : []),
      ...(mayCreate ? [{ ...creation(own, values), ...certainty }] : []),
    ];
  };
  return tools.map((tool) => {
    const undo = inversesOf(tool);
    return undo.length > 0 ? { ...tool, undo } : tool;
  });
}

const nounOf = (shape: string) => shape.split("/").findLast((segment) => segment !== "{}") ?? "";

const singularNoun = ({ binding }: HttpTool) => normalizeName(nounOf(pathShape(binding))).replace(/s$/, "");

/** Whether a GET shows one set of values, such as `/config`, and not a collection. */
function isSettings(read: HttpTool, byRoute: Map<string, HttpTool>): boolean {
  const shape = pathShape(read.binding);
  const hasItems = ["GET", "DELETE"].some((method) => byRoute.has(`${method} ${shape}/{}`));
  const isPlural = /s$/.test(shape) && !/(settings|preferences|options)$/i.test(shape);
  return !hasItems && !isPlural && !viewSchema(read.output ?? {}).types.includes("array");
}

/** Whether a tool requires only path arguments, `others`, and arguments with one possible value, such as an API version. */
function needsOnlyPath(tool: HttpTool, others: string[] = []): boolean {
  const known = [...others, ...pathArguments(tool.binding), ...Object.keys(fixedArguments(tool))];
  return (tool.input.required ?? []).every((name) => known.includes(name));
}

function fixedArguments({ input }: HttpTool): Args {
  const only = (schema: JsonSchema | undefined) => (schema?.enum?.length === 1 ? schema.enum[0] : schema?.const);
  const pairs = (input.required ?? []).map((name) => [name, only(input.properties[name])]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

function callOf(tool: HttpTool, values: string[]) {
  const names = pathArguments(tool.binding);
  const address = names.slice(0, values.length).map((name, index) => [name, { $from: values[index] }]);
  const proofs = Object.entries(DELETE_ARGUMENTS)
    .filter(([name]) => tool.input.required?.includes(name) && !names.includes(name))
    .map(([name, $from]) => [name, { $from }]);
  return {
    tool: tool.name,
    args: { ...Object.fromEntries(proofs), ...fixedArguments(tool), ...Object.fromEntries(address) },
  };
}

function creation({ read, remove }: Resource, values: string[]): Extract<Undo, { kind: "create" }> {
  return { kind: "create", read: callOf(read, values), ...(remove && { inverse: callOf(remove, values) }) };
}

/** Lists the ways to fill `read`'s path from a create's arguments and reply. Only the last parameter is uncertain. */
function addresses(create: HttpTool, read: HttpTool): string[][] {
  const { root, view } = objectIn(create.output);
  const fields = view.keys();
  const own = pathArguments(create.binding);
  const names = pathArguments(read.binding);
  const isChild = ["/{}", "/id/{}"].some((end) => pathShape(read.binding) === pathShape(create.binding) + end);

  const parentOf = (name: string, index: number, guess: string) => {
    if (isChild || own.includes(name)) return `$args.${isChild ? own[index] : name}`;
    const field = fields.find((candidate) => normalizeName(candidate) === normalizeName(name));
    if (!field) return undefined;
    const inner = view.child(field);
    // The outline of a large reply leaves out the fields of the objects in it.
    const unlisted = inner.types.includes("object") ? guess : undefined;
    const part = OWNER_FIELDS.find((candidate) => inner.keys().includes(candidate)) ?? unlisted;
    return `${root}.${field}${part ? `.${part}` : ""}`;
  };
  const guesses = OWNER_FIELDS.map((guess) => names.slice(0, -1).map((name, index) => parentOf(name, index, guess)));
  const prefixes = [...new Map(guesses.map((parents) => [parents.join(), parents])).values()].filter(
    (parents): parents is string[] => !parents.includes(undefined),
  );

  const last = names.at(-1) ?? "";
  const offered = fields.length > 0 ? fields : [last, ...ID_FIELDS];
  const ranked = [
    ...offered.filter((field) => normalizeName(field) === normalizeName(last)),
    // A reply that the document does not describe may be wrapped.
    ...(fields.length === 0 ? [`data.${last}`] : []),
    ...offered.filter((field) => field.length > 1 && normalizeName(last).endsWith(normalizeName(field))),
    ...ID_FIELDS.flatMap((id) => offered.filter((field) => normalizeName(field) === id)),
    ...offered.filter((field) => normalizeName(field).endsWith(normalizeName(last)) && normalizeName(last) !== "id"),
  ];
  // The document may describe only the envelope, and leave the object in it open.
  const envelopes = fields.filter(
    (field) =>
      ["data", singularNoun(create)].includes(normalizeName(field)) &&
      view
        .child(field)
        .keys()
        .every((key) => !ID_FIELDS.includes(key)),
  );
  // The id of an object that has only a URL is the end of that URL.
  const fromUrl = !fields.includes("id") && fields.some((field) => URL_FIELDS.includes(field)) ? ["id"] : [];
  const candidates = [...(ranked.length > 0 ? ranked : envelopes.map((field) => `${field}.id`)), ...fromUrl];
  return prefixes.flatMap((parents) => [...new Set(candidates)].map((field) => [...parents, `${root}.${field}`]));
}

/** The created object in a reply, which may be wrapped, as in `{ data: { id } }`. */
function objectIn(output: JsonSchema | undefined) {
  const view = viewSchema(output ?? {});
  const hasId = (keys: string[]) => keys.some((key) => ID_FIELDS.includes(normalizeName(key)));
  const [wrapper, ...others] = hasId(view.keys()) ? [] : view.keys().filter((key) => hasId(view.child(key).keys()));
  return wrapper && others.length === 0
    ? { root: `$result.${wrapper}`, view: view.child(wrapper) }
    : { root: "$result", view };
}
