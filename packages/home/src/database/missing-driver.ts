import { ToolrailError } from "@toolrail/error-shape";
import { DATABASE_URL } from "../settings/variables.ts";

/** Explains a failed import of the PostgreSQL stores, whose driver is an optional peer. */
export function throwMissingDriver(thrown: unknown): never {
  const { code, message } = Object(thrown);
  if (code !== "ERR_MODULE_NOT_FOUND" || !String(message).includes("@toolrail/postgres")) throw thrown;
  throw new ToolrailError(
    "NOT_INSTALLED",
    `${DATABASE_URL} needs @toolrail/postgres, which is absent`,
    "Ask a person to install its tarball beside @toolrail/home.",
  );
}
