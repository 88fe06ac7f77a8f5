import type { Args } from "@toolrail/schema-core";

/** Puts a value into nested arguments, and makes the objects on the way to it. */
export function setAt(args: Args, [name = "", ...rest]: string[], value: unknown): void {
  if (rest.length === 0) args[name] = value;
  else {
    if (!Object.hasOwn(args, name) || args[name] === null) args[name] = {};
    setAt(args[name] as Args, rest, value);
  }
}
