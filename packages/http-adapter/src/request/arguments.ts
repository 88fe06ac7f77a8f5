import type { Args, HttpBinding } from "@toolrail/schema-core";
import type { HttpBody } from "@toolrail/schema-core/http";

/** An argument's value. One named `constructor` or `toString` must not find the prototype's. */
export function argumentOf(args: Args, name: string): unknown {
  return Object.hasOwn(args, name) ? args[name] : undefined;
}

/** The name on the wire of a body field's argument. */
export function wireName({ renamed = {} }: HttpBody, argument: string): string {
  return String(argumentOf(renamed, argument) ?? argument);
}

/** What the arguments put in the body, or undefined if there is none to send. */
export function bodyValue({ body, parameters }: HttpBinding, args: Args): unknown {
  if (!body) return undefined;
  if (body.argument !== undefined) return argumentOf(args, body.argument);
  const fields = Object.entries(args)
    .filter(([name, value]) => value !== undefined && !parameters.some(({ argument }) => argument === name))
    .map(([name, value]) => [wireName(body, name), value]);
  return fields.length > 0 || body.required ? Object.fromEntries(fields) : undefined;
}

/** Where a body field is among the arguments, for an error. */
export function pathOfField({ argument, renamed = {} }: HttpBody, name: string): string {
  if (argument !== undefined) return `${argument}.${name}`;
  return Object.keys(renamed).find((key) => renamed[key] === name) ?? name;
}
