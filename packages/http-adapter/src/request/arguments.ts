import type { Args, HttpBinding } from "@toolrail/schema-core";
import type { HttpBody } from "@toolrail/schema-core/http";

/** Returns an argument's value. It reads own properties only, since an argument may be named `constructor`. */
export function getArgument(args: Args, name: string): unknown {
  return Object.hasOwn(args, name) ? args[name] : undefined;
}

/** Returns the name that a body argument has in the request. */
export function wireName({ renamed = {} }: HttpBody, argument: string): string {
  return String(getArgument(renamed, argument) ?? argument);
}

/** Returns the value to send as the body, or undefined if there is none. */
export function bodyValue({ body, parameters }: HttpBinding, args: Args): unknown {
  if (!body) return undefined;
  if (body.argument !== undefined) return getArgument(args, body.argument);
  const fields = Object.entries(args)
    .filter(([name, value]) => value !== undefined && !parameters.some(({ argument }) => argument === name))
    .map(([name, value]) => [wireName(body, name), value]);
  return fields.length > 0 || body.required ? Object.fromEntries(fields) : undefined;
}

/** Returns the argument path of a body field, for use in an error. */
export function pathOfField({ argument, renamed = {} }: HttpBody, name: string): string {
  if (argument !== undefined) return `${argument}.${name}`;
  return Object.keys(renamed).find((key) => renamed[key] === name) ?? name;
}
