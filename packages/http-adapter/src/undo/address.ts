import { type Args, type HttpBinding, type HttpTool, isHttp, MASK, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import {
  type OtherWrite,
  type StoredCall,
  type UndoContext,
  type UndoRules,
  withPins,
} from "@toolrail/schema-core/undo";

/** The signatures of the rules in this folder. */
export type RestRules = Required<UndoRules<HttpBinding>>;

/** Where a request goes. `parts` are the path's segments, and `first` is the index of the first one with a parameter. */
export type Address = { origin: string; parts: string[]; first: number };

export const hasMethod = (tool: Tool, method: string): tool is HttpTool =>
  isHttp(tool) && tool.binding.method === method;

/** Whether a tool deletes the one object that the last part of its path names. */
export const deletesObject = (tool: Tool): tool is HttpTool =>
  hasMethod(tool, "DELETE") && /\}(\.json)?\/?$/.test(tool.binding.path);

/** The values that fill a tool's path, in order. A value that comes from a variable is masked. */
export function pathValues(tool: HttpTool, args: Args): unknown[] {
  const given = withPins(tool, args);
  return pathArguments(tool.binding).map((name) => given[name] ?? tool.defaults?.[name] ?? MASK);
}

export function toAddress(tool: Tool, args: Args): Address | undefined {
  if (!isHttp(tool) || !URL.canParse(tool.binding.base_url)) return undefined;
  const { origin, pathname } = new URL(tool.binding.base_url);
  const template = `${pathname}/${tool.binding.path.replace(/\.json$/, "")}`.split("/").filter(Boolean);
  const values = pathValues(tool, args);
  // Many APIs ignore the letter case of names, and it is safer to mistake two objects for one than the reverse.
  const parts = template.map((part) => part.replace(/\{[^}]*\}/g, () => String(values.shift())).toLowerCase());
  return { origin, parts, first: template.findIndex((part) => part.includes("{")) };
}

export async function findAddress(context: UndoContext, call: StoredCall | undefined): Promise<Address | undefined> {
  const tool = call && (await context.findTool(call.tool));
  return tool && toAddress(tool, call.args);
}

/** Where another write went, where its object is read, and the texts of its arguments. */
export type Located = { written?: Address; read?: Address; texts: string[] };

const located = new WeakMap<OtherWrite, Promise<Located>>();

/** The result is kept, since each write of a batch is compared with the same others. */
export function locate(context: UndoContext, other: OtherWrite): Promise<Located> {
  const known = located.get(other);
  if (known) return known;
  const { tool, args, plan } = other;
  const found = findAddress(context, plan.read).then((read) => ({
    read,
    written: toAddress(tool, args),
    texts: scalarTexts(args),
  }));
  located.set(other, found);
  return found;
}

/** How many segments `inner` is below `outer`: 0 if they are the same, and undefined if it is not below it. */
export function depthUnder(outer: Address, inner: Address | undefined): number | undefined {
  if (inner?.origin !== outer.origin) return undefined;
  const depthFrom = (outerStart: number, innerStart: number) => {
    const shift = innerStart - outerStart;
    const isBelow = outer.parts.every((part, index) => index < outerStart || part === inner.parts[index + shift]);
    return isBelow ? inner.parts.length - outer.parts.length - shift : undefined;
  };
  // An object with a name can have children under another path prefix. The same number there is probably another object.
  const isNamed = outer.first > 0 && inner.first > 0 && !/^\d+$/.test(outer.parts[outer.first] ?? "");
  return depthFrom(0, 0) ?? ((isNamed && depthFrom(outer.first - 1, inner.first - 1)) || undefined);
}

/** The name of the collection that a tool works on, which is the last segment of its path with no parameter. */
export function collectionName({ binding }: HttpTool): string {
  const parts = binding.path.replace(/\.json$/, "").split("/");
  return parts.findLast((part) => part !== "" && !part.includes("{")) ?? "";
}

/** The text of every string, number and boolean in a value. */
export function scalarTexts(value: unknown): string[] {
  return typeof value === "object" ? Object.values(value ?? {}).flatMap(scalarTexts) : [String(value)];
}
