import type { SchemaView } from "./schema-view.ts";

/** The keys and indexes that lead to a value. */
export type Path = readonly (string | number)[];

/** One error from a validator. The issues of any Standard Schema library (zod, valibot) fit as they are. */
export type Issue = {
  message: string;
  path?: readonly (PropertyKey | { key: PropertyKey })[] | undefined;
  /** Keys that the object at `path` should not have. */
  keys?: readonly string[];
};

/** An issue together with the value and the schema at its path. */
export type ArgumentError = {
  kind: "missing" | "unknown" | "invalid";
  path: Path;
  message: string;
  value: unknown;
  view: SchemaView;
  parent: SchemaView;
};

/** Returns one error for each path. Unknown keys come first, because renaming one often supplies a missing key. */
export function toArgumentErrors(issues: readonly Issue[], args: unknown, root: SchemaView): ArgumentError[] {
  const errors = new Map<string, ArgumentError>();
  for (const issue of issues) {
    const base = toPath(issue);
    for (const path of issue.keys?.map((key) => [...base, key]) ?? [base]) {
      const id = JSON.stringify(path);
      if (!errors.has(id)) errors.set(id, toArgumentError(path, issue, args, root));
    }
  }
  return [...errors.values()].sort((a, b) => Number(b.kind === "unknown") - Number(a.kind === "unknown"));
}

export function toPath({ path = [] }: Issue): Path {
  return path.map((segment) => {
    const key = typeof segment === "object" ? segment.key : segment;
    return typeof key === "number" ? key : String(key);
  });
}

function toArgumentError(path: Path, issue: Issue, args: unknown, root: SchemaView): ArgumentError {
  const parent = path.slice(0, -1).reduce((view, key) => view.child(key), root);
  const key = path.at(-1);
  const view = key === undefined ? root : parent.child(key);
  const value = valueAt(args, path);
  const isClosed = parent.schemas.some((schema) => schema.additionalProperties === false);
  const isUnknown = issue.keys !== undefined || (isClosed && typeof key === "string" && !parent.keys().includes(key));
  const kind = value === undefined ? "missing" : isUnknown ? "unknown" : "invalid";
  return { kind, path, message: issue.message, value, view, parent };
}

/** The value at `path` in `root`, following only own properties. */
export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce<unknown>(
    (value, key) =>
      typeof value === "object" && value !== null && Object.hasOwn(value, key) ? Reflect.get(value, key) : undefined,
    root,
  );
}

export function formatPath(path: Path): string {
  return path.map((key, index) => (typeof key === "number" ? `[${key}]` : index > 0 ? `.${key}` : key)).join("");
}
