import type { Content } from "./request/content.ts";

/** A Content-Type without its parameters, in lower case. */
export function baseMediaType(contentType: string): string {
  const end = contentType.indexOf(";");
  return (end < 0 ? contentType : contentType.slice(0, end)).trim().toLowerCase();
}

export function isJsonType(contentType: string): boolean {
  return /[/+]json$|\/x-json$|\/x-amz-json-/.test(baseMediaType(contentType));
}

export function isFormType(contentType: string): boolean {
  return baseMediaType(contentType) === "application/x-www-form-urlencoded";
}

/** A body, ready to send. */
export type Payload = { type: string; bytes: Content };
