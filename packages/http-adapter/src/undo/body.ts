import { isRecord, type SchemaView, valueAt, viewSchema } from "@toolrail/error-shape";
import type { Args, HttpTool } from "@toolrail/schema-core";
import { isEqual, unwrapObject } from "@toolrail/schema-core/undo";

/** A write's body as fields under the API's own names, whether its arguments are flat or one `body`. */
export type Body = {
  /** The fields that a call sends. Throws if its body is not an object. */
  sent(args: Args): Record<string, unknown>;
  declared: string[];
  required: string[];
  fieldSchema(field: string): SchemaView;
  /** The arguments that address the object, with `fields` as the body. */
  toArgs(args: Args, fields: Record<string, unknown>): Args;
};

/** With `envelope`, the fields are those of the object that the body holds under that name. */
export function viewBody(tool: HttpTool, envelope?: string): Body {
  const outer = viewWholeBody(tool);
  if (envelope === undefined) return outer;
  const view = outer.fieldSchema(envelope);
  return {
    sent: (args) => outer.sent(args)[envelope] as Args,
    declared: view.keys(),
    required: view.schemas[0]?.required ?? [],
    fieldSchema: (field) => view.child(field),
    toArgs: (args, fields) => outer.toArgs(args, { [envelope]: fields }),
  };
}

/**
 * The envelope of an update whose whole body wraps the object's fields. Throws if a field beside the envelope
 * changed too, since restoring the object would leave that.
 */
export function findEnvelope(tool: HttpTool, args: Args, before: unknown, after: unknown): string | undefined {
  const body = viewWholeBody(tool);
  const sent = body.sent(args);
  const [name, ...beside] = Object.keys(sent);
  if (name === undefined || beside.length > 0 || !isRecord(sent[name])) return undefined;
  const { object, path } = unwrapObject(after);
  const isField = name in object || name in unwrapObject(before).object;
  const isShown = name === path[0] || Object.keys(sent[name]).some((field) => field in object);
  if (isField || !isShown) return undefined;
  const other = body.declared.find(
    (field) => field !== name && !isEqual(valueAt(before, [field]), valueAt(after, [field])),
  );
  if (other) throw new Error(`it also changed ${other}`);
  return name;
}

function viewWholeBody({ binding, input }: HttpTool): Body {
  const { argument: whole, renamed = {} } = binding.body ?? {};
  const root = viewSchema(input);
  const view = whole ? root.child(whole) : root;
  const parameters = new Map(binding.parameters.map((parameter) => [parameter.argument, parameter.in]));
  const inBody = (name: string) => whole !== undefined || !parameters.has(name);
  const toField = (name: string) => renamed[name] ?? name;
  const toArgument = (field: string) => Object.keys(renamed).find((name) => renamed[name] === field) ?? field;
  const rekey = (entries: [string, unknown][], rename: (key: string) => string) =>
    Object.fromEntries(entries.map(([key, value]) => [rename(key), value]));
  // An optional header, such as If-Match or an idempotency key, applies to one request and is not sent again.
  const isAddress = (name: string) =>
    parameters.has(name) && (parameters.get(name) !== "header" || input.required?.includes(name));

  return {
    sent(args) {
      const given = whole ? (args[whole] ?? {}) : args;
      if (!isRecord(given)) throw new Error("its body is not an object of fields");
      return rekey(
        Object.entries(given).filter(([name]) => inBody(name)),
        toField,
      );
    },
    declared: view.keys().filter(inBody).map(toField),
    required: (view.schemas[0]?.required ?? []).filter(inBody).map(toField),
    fieldSchema: (field) => view.child(toArgument(field)),
    toArgs: (args, fields) => ({
      ...Object.fromEntries(Object.entries(args).filter(([name]) => isAddress(name))),
      ...(whole ? { [whole]: fields } : rekey(Object.entries(fields), toArgument)),
    }),
  };
}
