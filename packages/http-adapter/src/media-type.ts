/** A Content-Type without its parameters, in lower case. */
export function essenceOf(contentType: string): string {
  return (contentType.split(";", 1)[0] ?? "").trim().toLowerCase();
}

export function isJsonType(contentType: string): boolean {
  return /[/+]json$|\/x-json$|\/x-amz-json-/.test(essenceOf(contentType));
}

export function isFormType(contentType: string): boolean {
  return essenceOf(contentType) === "application/x-www-form-urlencoded";
}
