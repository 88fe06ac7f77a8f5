// How a REST API's operations relate to each other, which is known only while all of a file's tools are at hand.
import { viewSchema } from "@toolrail/error-shape";
import { type HttpTool, isHttp, pathArguments, pathShape } from "./http-binding.ts";
import type { Tool } from "./tool.ts";
import type { ChildCollection, Related } from "./undo.ts";

/** The operations at one path, by method. `shape` has `{}` for each parameter. */
type Route = { shape: string; methods: Map<string, HttpTool> };

/** The last parts of the paths at which a POST may list a collection. */
const LISTING_PATHS = ["list", "filter", "search", "query"];

/** The fields in which a reply may give its object's own URL, the likeliest first. */
export const URL_FIELDS: readonly string[] = ["url", "self", "href"];

/** A name in lower case with only its letters and digits, so that `userId` and `user_id` compare equal. */
export const normalizeName = (name: string) => name.toLowerCase().replace(/[^a-z0-9]/g, "");
const withoutFormat = (path: string) => path.replace(/\.json$/, "");
const shapeOf = ({ binding }: HttpTool) => withoutFormat(pathShape(binding));
const lastPart = (shape: string) => shape.slice(shape.lastIndexOf("/") + 1);

/** The names that a collection may have if a field, such as `project_id`, points to its objects. */
export function collectionNames(field: string): string[] {
  const stem = normalizeName(field.replace(/[_-](id|uuid|gid)s?$|(?<=[a-z])(Id|ID)s?$/, ""));
  return [...new Set([stem, `${stem}s`, `${stem}es`, stem.replace(/y$/, "ies")])];
}

/** The tools, with `related` on those that have any. */
export function withRelated(tools: Tool[]): Tool[] {
  const routes = new Map<string, Route>();
  for (const tool of tools.filter(isHttp)) {
    const shape = shapeOf(tool);
    const route = routes.get(shape) ?? { shape, methods: new Map() };
    routes.set(shape, route);
    route.methods.set(tool.binding.method, tool);
  }
  const children = childrenByOwner(routes);

  const relatedTo = (tool: HttpTool): Related | undefined => {
    const shape = shapeOf(tool);
    const list = tool.binding.method === "POST" && tool.undo && findList(routes, shape);
    if (list) return { list: list.name };
    if (tool.binding.method !== "DELETE" || !shape.endsWith("/{}")) return undefined;
    const owner = ownerKey(shape);
    const found = [...(children.get(owner) ?? []), ...(children.get(`?${normalizeName(owner)}`) ?? [])];
    return found.length > 0 ? { children: found } : undefined;
  };
  return tools.map((tool) => {
    if (!isHttp(tool)) return tool;
    const object = tool.effect === "read" ? undefined : findObjectRead(routes, shapeOf(tool));
    const related = object ? { object, ...relatedTo(tool) } : relatedTo(tool);
    return related ? { ...tool, related } : tool;
  });
}

/** The GET of the last object that a path names: for `/orders/{}/cancel`, that of `/orders/{}`. */
function findObjectRead(routes: Map<string, Route>, shape: string): string | undefined {
  const end = shape.lastIndexOf("{}");
  const read = end < 0 ? undefined : routes.get(shape.slice(0, end + "{}".length))?.methods.get("GET");
  return read?.effect === "read" ? read.name : undefined;
}

/** Without its prefix, since one object can have children under several: `/core/teams/{}` and `/apps/v2/teams/{}/jobs`. */
function ownerKey(shape: string): string {
  const parts = shape.split("/");
  return parts.slice(Math.max(0, parts.indexOf("{}") - 1)).join("/");
}

/** The read that lists a collection: the GET at its path, or else a POST below it that needs no criteria. */
function findList(routes: Map<string, Route>, shape: string): HttpTool | undefined {
  const listsAll = (tool: HttpTool | undefined) =>
    tool?.effect === "read" && (tool.input.required ?? []).every((name) => pathArguments(tool.binding).includes(name));
  const posts = () => LISTING_PATHS.map((part) => routes.get(`${shape}/${part}`)?.methods.get("POST"));
  return listAt(routes.get(shape)) ?? posts().find(listsAll);
}

function listAt(route: Route | undefined): HttpTool | undefined {
  const read = route?.methods.get("GET");
  if (read?.effect !== "read") return undefined;
  // One that needs a query is a search, which cannot show all that there is.
  const needs = read.binding.parameters.filter(
    (each) => each.in === "query" && read.input.required?.includes(each.argument),
  );
  const isKnown = (argument: string) => /_?id$|version/i.test(argument);
  return needs.every(({ argument }) => isKnown(argument)) ? read : undefined;
}

/** The collections to whose objects a top-level collection's items may belong, going by its filters and its create's fields. */
function findOwners(name: string, create: HttpTool, list: HttpTool | undefined): [string, ChildCollection][] {
  const ownersOf = (field: string) => (/^parent_?(id)?$/i.test(field) ? [normalizeName(name)] : collectionNames(field));
  const filtered = (list?.binding.parameters ?? [])
    .filter((each) => each.in === "query")
    .flatMap(({ argument, name: field }) =>
      ownersOf(field).map((owners): [string, ChildCollection] => [
        owners,
        { name, tool: list?.name, filter: argument },
      ]),
    );
  if (create.effect !== "write") return filtered;
  const input = viewSchema(create.input);
  // Without a list, every undo would ask, so only an item that cannot exist without its owner counts.
  const isReference = (field: string) =>
    (list !== undefined || create.input.required?.includes(field)) &&
    !create.binding.parameters.some(({ argument }) => argument === field) &&
    input.child(field).types.some((type) => type === "string" || type === "integer") &&
    !input.child(field).schemas.some((schema) => schema.enum);
  const referring = input
    .keys()
    .flatMap((field) =>
      ownersOf(field).map((owners): [string, ChildCollection] => [
        owners,
        { name, ...(list && { tool: list.name }), field },
      ]),
    )
    .filter(([owners]) => !filtered.some(([other]) => other === owners))
    .filter(([, { field = "" }]) => isReference(field));
  return [...filtered, ...referring];
}

/** By `ownerKey`; and after `?`, by the name of the owners' collection, for children that are found by a filter or a field. */
function childrenByOwner(routes: Map<string, Route>): Map<string, ChildCollection[]> {
  const children = new Map<string, ChildCollection[]>();
  const add = (key: string, child: ChildCollection) => children.get(key)?.push(child) ?? children.set(key, [child]);
  const posted = [...routes.values()].filter(({ methods }) => methods.has("POST"));
  const madeAnywhere = new Set(posted.map(({ shape }) => lastPart(shape)));

  const collections = new Set([...routes.keys()].map((shape) => shape.replace(/\/\{\}$/, "")));
  for (const shape of [...collections].filter((each) => !lastPart(each).includes("{}"))) {
    const [route, item, name] = [routes.get(shape), routes.get(`${shape}/{}`), lastPart(shape)];
    const [list, isPosted] = [findList(routes, shape), route?.methods.has("POST")];
    const end = shape.lastIndexOf("{}");
    if (end < 0) {
      const create = route?.methods.get("POST");
      if (create && (list || item?.methods.has("GET"))) {
        for (const [owners, child] of findOwners(name, create, list)) add(`?${owners}`, child);
      }
      continue;
    }

    const owner = shape.slice(0, end + "{}".length);
    const canAdd = isPosted || item?.methods.has("PUT");
    // Items that can be deleted were added somehow, if only by an upload or in a browser.
    const isFilled = canAdd || (list && item?.methods.has("DELETE"));
    // Only what somebody can add to counts. The rest are views, such as a feed or a list of possible assignees.
    const isFilledElsewhere = routes.get(owner)?.methods.has("DELETE") && madeAnywhere.has(name);
    const hasItems = ["GET", "PUT", "DELETE"].some((method) => item?.methods.has(method));
    const isCollection = hasItems || /[^su]s$/.test(name) || list?.output?.type === "array";
    if (list ? isCollection && (isFilled || isFilledElsewhere) : hasItems && isFilled) {
      add(ownerKey(owner), {
        name,
        ...(list && { tool: list.name }),
        ...(!canAdd && !isFilledElsewhere && { is_listed_only: true }),
      });
    }
  }
  return children;
}
