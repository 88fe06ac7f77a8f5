import { type JsonSchema, viewSchema } from "@toolrail/error-shape";
import type { Args, HttpTool, Undo } from "@toolrail/schema-core";
import { normalizeName, pathArguments, pathShape } from "@toolrail/schema-core/http";

// Each candidate that is wrong costs one read after the write.
const MAX_CANDIDATES = 5;
const MAX_RESOURCES = 20;

/** Fields by which replies usually name their object, the likeliest first. */
const ID_FIELDS = ["id", "number", "index", "uuid", "slug", "key", "name"];
const OWNER_FIELDS = ["login", "username", "slug", "name", "id"];

/** The operations that read and delete the resource at one path. */
type Resource = { read: HttpTool; remove?: HttpTool };

/** Adds candidate inverses to each write. `creates` names the operations that answer 201. */
export function withInverses(tools: HttpTool[], creates: ReadonlySet<string>): HttpTool[] {
  const byRoute = new Map(tools.map((tool) => [`${tool.binding.method} ${pathShape(tool.binding)}`, tool]));
  const resourceAt = (shape: string): Resource | undefined => {
    const [read, remove] = ["GET", "DELETE"].map((method) => byRoute.get(`${method} ${shape}`));
    // A GET with side effects must never be used to read an object back.
    return read?.effect === "read" && needsOnlyPath(read)
      ? { read, ...(remove && needsOnlyPath(remove) && { remove }) }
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
    // Destructive POSTs are skipped: deleting the record of a refund or a purge would not reverse it.
    if (method === "POST" && tool.effect === "write" && creates.has(tool.name)) {
      // An object may have a different path from the one that creates it: POST /user/repos creates
      // /repos/{owner}/{repo}.
      const child = resourceAt(`${shape}/{}`);
      const resources = child ? [child] : (itemsByNoun.get(nounOf(shape)) ?? []);
      return resources
        .flatMap((resource) => addresses(tool, resource.read).map((values) => creation(resource, values)))
        .slice(0, MAX_CANDIDATES)
        .map((undo) => (child ? undo : { ...undo, is_elsewhere: true }));
    }
    const resource = (method === "PUT" || method === "PATCH") && resourceAt(shape);
    if (!resource) return [];
    const values = pathArguments(tool.binding).map((name) => `$args.${name}`);
    return [
      ...(tool.binding.body ? [{ kind: "update" as const, read: callOf(resource.read, values) }] : []),
      ...(creates.has(tool.name) ? [creation(resource, values)] : []),
    ];
  };
  return tools.map((tool) => {
    const undo = inversesOf(tool);
    return undo.length > 0 ? { ...tool, undo } : tool;
  });
}

const nounOf = (shape: string) => shape.split("/").findLast((segment) => segment !== "{}") ?? "";

/** Whether a tool requires only path arguments, and arguments with one possible value, such as an API version. */
function needsOnlyPath(tool: HttpTool): boolean {
  const known = [...pathArguments(tool.binding), ...Object.keys(fixedArguments(tool))];
  return (tool.input.required ?? []).every((name) => known.includes(name));
}

function fixedArguments({ input }: HttpTool): Args {
  const only = (schema: JsonSchema | undefined) => (schema?.enum?.length === 1 ? schema.enum[0] : schema?.const);
  const pairs = (input.required ?? []).map((name) => [name, only(input.properties[name])]);
  return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
}

function callOf(tool: HttpTool, values: string[]) {
  const address = pathArguments(tool.binding).map((name, index) => [name, { $from: values[index] }]);
  return { tool: tool.name, args: { ...fixedArguments(tool), ...Object.fromEntries(address) } };
}

function creation({ read, remove }: Resource, values: string[]): Undo {
  return { kind: "create", read: callOf(read, values), ...(remove && { inverse: callOf(remove, values) }) };
}

/** Lists the ways to fill `read`'s path from a create's arguments and reply. Only the last parameter is uncertain. */
function addresses(create: HttpTool, read: HttpTool): string[][] {
  const { root, view } = objectIn(create.output);
  const fields = view.keys();
  const own = pathArguments(create.binding);
  const names = pathArguments(read.binding);
  const isChild = pathShape(read.binding) === `${pathShape(create.binding)}/{}`;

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
    ...offered.filter((field) => field.length > 1 && normalizeName(last).endsWith(normalizeName(field))),
    ...ID_FIELDS.flatMap((id) => offered.filter((field) => normalizeName(field) === id)),
    ...offered.filter((field) => normalizeName(field).endsWith(normalizeName(last)) && normalizeName(last) !== "id"),
  ];
  return prefixes.flatMap((parents) => [...new Set(ranked)].map((field) => [...parents, `${root}.${field}`]));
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
