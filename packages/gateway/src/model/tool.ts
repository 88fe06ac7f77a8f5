import { isRecord, type JsonSchema, toFailure } from "@toolrail/error-shape";
import type { InputSchema } from "@toolrail/schema-core";
import type { Namespace } from "@toolrail/schema-core/catalog";
import type { Gateway } from "../gateway.ts";
import { checkFairly } from "../heavy/offload.ts";
import type { Context, Result } from "../types.ts";

/** One of the few tools through which a model reaches the whole catalog. */
export type ModelTool = {
  name: string;
  /** Instructions to the model, given the catalog's namespaces. */
  description(namespaces: Namespace[]): string;
  input: InputSchema;
  isReadOnly: boolean;
  /** Checks what the model sent, then runs it. It does not throw. */
  run(gateway: Gateway, input: unknown, context?: Context): Promise<Result>;
};

type Definition<Input> = Pick<ModelTool, "name" | "description" | "isReadOnly"> & {
  fields: Record<string, JsonSchema>;
  required?: string[];
  run(gateway: Gateway, input: Input, context?: Context): Promise<Result>;
};

/** A model tool that checks its input before `run` sees it. */
export function define<Input>({ fields, required, run, ...rest }: Definition<Input>): ModelTool {
  const input: InputSchema = { type: "object", properties: fields, ...(required && { required }) };
  // A field that is put beside `tool` is taken for one of that tool's own.
  const properties = { ...fields, ...(fields.args && { args: { ...fields.args, "x-holds-the-rest": true } }) };
  const strict = { input: { ...input, properties, additionalProperties: false } };
  return {
    ...rest,
    input,
    async run(gateway, sent, context) {
      const given = withoutNulls(sent);
      // `args` is checked later, against its own tool, so that the correction is of those arguments.
      const { args, ...envelope } = given;
      const check = (value: unknown) => checkFairly(context?.caller ?? "local", strict, value).catch(toFailure);
      const checked = await check(fields.args ? envelope : given);
      if (checked.ok)
        return run(gateway, (args === undefined ? checked.args : { args, ...checked.args }) as Input, context);
      // This correction, though, must keep them.
      return check(given);
    },
  };
}

/** Some providers make a model send null for each field that it does not use. */
export function withoutNulls(sent: unknown): Record<string, unknown> {
  if (!isRecord(sent)) return {};
  if (!Object.values(sent).includes(null)) return sent;
  return Object.fromEntries(Object.entries(sent).filter(([, value]) => value !== null));
}
