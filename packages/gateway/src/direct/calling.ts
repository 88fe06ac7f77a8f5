import { type Failure, failure, viewSchema } from "@toolrail/error-shape";
import type { Args } from "@toolrail/schema-core";
import type { Definition } from "../cards.ts";
import type { Gateway } from "../gateway.ts";
import { modelTools } from "../model/tools.ts";
import type { Context, Result } from "../types.ts";
import { keyArgument } from "./listing.ts";

/** Runs a tool that `listDirectTools` offers, through the same pipeline as `call`. */
export async function callDirectTool(gateway: Gateway, name: string, sent: Args, context?: Context): Promise<Result> {
  if (name === "next") {
    if (typeof sent.next === "string") return gateway.next(sent.next, context);
    return failure("INVALID_ARGUMENT", "next is required", "Give a result's next.", { path: "next" });
  }
  const undo = name === "undo" && modelTools.find((tool) => tool.name === name);
  if (undo) return undo.run(gateway, sent, context);

  const found = await gateway.definitions({ tool: name }, context);
  const [definition] = (found.ok && found.data) || [];
  if (!definition) return found;
  const keyName = keyArgument(definition);
  const given = Object.entries(sent).filter(
    ([argument, value]) => argument !== keyName && !isUnused(definition, argument, value),
  );
  const key = (keyName && sent[keyName]) ?? undefined;
  // These tools offer no unchecked call, so an error must not suggest one.
  const request = {
    tool: name,
    args: Object.fromEntries(given),
    idempotency_key: key as string | undefined,
    unchecked: false,
  };
  // A client may auto-approve a tool that was listed as read-only, so such a tool goes through `read`, which cannot write.
  const result = await (keyName ? gateway.call : gateway.read)(request, context);
  return !result.ok && keyName && key !== undefined ? withKey(result, { [keyName]: key }) : result;
}

/** Some providers make a model send null for each field that it does not use. Where null is a value, it is kept. */
function isUnused({ input }: Definition, argument: string, value: unknown): boolean {
  if (value !== null) return false;
  const { types } = viewSchema(input).child(argument);
  return types.length > 0 && !types.includes("null");
}

/** Adds the idempotency key to an error's corrected example, so that the corrected call still has it. */
function withKey({ error }: Failure, key: Args): Failure {
  const { corrected_example: example } = error;
  return { ok: false, error: example ? { ...error, corrected_example: { ...example, ...key } } : error };
}
