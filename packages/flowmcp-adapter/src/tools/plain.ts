import type { Auth, HttpBinding } from "@toolrail/schema-core";
import type { HttpBody, HttpParameter } from "@toolrail/schema-core/http";
import { type Field, type FlowMcpBinding, hasBody, type Template, wholeSlot } from "../binding.ts";
import { rebase } from "../site.ts";
import type { Input } from "./inputs.ts";

type Variables = FlowMcpBinding["variables"];

/** The plain HTTP binding that sends exactly what `binding` would, if there is one. */
export function toPlain(binding: FlowMcpBinding, inputs: Input[]): HttpBinding | undefined {
  const { site, route, variables, handlers, ...shared } = binding;
  const path = plainPath(route.target);
  const query = plainQuery(route.query, variables, inputs);
  const headers = plainHeaders(route.headers, variables);
  if (handlers || !path || !query || !headers) return undefined;

  const body = plainBody(route.method, route.body, headers.fixed["content-type"]);
  const parameters = [...path.parameters, ...query.parameters];
  const placed = [
    ...parameters.map(({ argument }) => argument),
    ...route.body.map(([, value]) => wholeSlot(value)?.argument),
  ];
  // A plain tool's body is every argument that has no other place, so each must have exactly one.
  const isExact = placed.length === inputs.length && inputs.every(({ argument }) => placed.includes(argument));
  if (body === false || !isExact) return undefined;

  const joiner = path.text.includes("?") ? "&" : "?";
  const written = query.fixed ? path.text + joiner + query.fixed : path.text;
  const { base, target } = rebase(
    site,
    shared.base_url + (site.base_url ? "" : site.path.replace(/[:{?].*/s, "")),
    written,
  );
  return {
    ...shared,
    kind: "http",
    base_url: base,
    path: target,
    parameters,
    ...(body && { body }),
    headers: { ...headers.fixed, ...shared.headers },
    auth: [...shared.auth, ...headers.auth, ...query.auth],
  };
}

const isText = (value: Template) => value.every((part) => typeof part === "string");

function plainPath(target: Template): { text: string; parameters: HttpParameter[] } | undefined {
  const parameters = new Map<string, HttpParameter>();
  let text = "";
  for (const part of target) {
    if (typeof part === "string" ? /[{}]/.test(part) : "secret" in part || part.is_optional) return undefined;
    if (typeof part === "object" && "argument" in part) {
      const { argument, is_reserved } = part;
      parameters.set(argument, { argument, name: argument, in: "path", ...(is_reserved && { allow_reserved: true }) });
      text += `{${argument}}`;
    } else text += part;
  }
  return { text, parameters: [...parameters.values()] };
}

function plainQuery(fields: Field[], variables: Variables, inputs: Input[]) {
  const fixed = new URLSearchParams();
  const parameters: HttpParameter[] = [];
  const auth: Auth[] = [];
  for (const [name, value] of fields) {
    const argument = wholeSlot(value)?.argument;
    const credential = asCredential(value, variables);
    const type = inputs.find((input) => input.argument === argument)?.schema.type;
    const style = type === "object" ? { media_type: "application/json" } : { explode: false };
    if (argument) parameters.push({ argument, name, in: "query", ...style });
    else if (credential && !credential.prefix) auth.push({ type: "query", name, env: credential.env });
    else if (isText(value)) fixed.append(name, value.join(""));
    else return undefined;
  }
  // An argument would replace a fixed value of its name, where the schema means both to be sent.
  return parameters.some(({ name }) => fixed.has(name)) ? undefined : { fixed: fixed.toString(), parameters, auth };
}

function plainHeaders(fields: Field[], variables: Variables) {
  const fixed: Record<string, string> = {};
  const auth: Auth[] = [];
  for (const [name, value] of fields) {
    const credential = asCredential(value, variables);
    if (credential) auth.push({ type: "header", name, ...credential });
    else if (isText(value)) fixed[name.toLowerCase()] = value.join("");
    else return undefined;
  }
  return { fixed, auth };
}

/** A server parameter, alone or after a prefix. The HTTP layer would put a space after a prefix that ends in a word. */
function asCredential(value: Template, variables: Variables): { env: string; prefix?: string } | undefined {
  const [last, prefix = "", ...more] = value.toReversed();
  if (typeof last !== "object" || !("secret" in last) || more.length > 0) return undefined;
  if (typeof prefix !== "string" || /[a-z\d]$/i.test(prefix)) return undefined;
  return { env: variables[last.secret] ?? "", ...(prefix && { prefix }) };
}

/** False when the body is not just arguments in JSON. */
function plainBody(method: string, fields: Field[], media_type = "application/json"): HttpBody | undefined | false {
  if (!hasBody(method, fields.length > 0)) return fields.length > 0 ? false : undefined;
  const pairs = fields.map(([name, value]) => [wholeSlot(value)?.argument, name]);
  if (pairs.some(([argument]) => !argument) || !/json/i.test(media_type)) return false;
  const renamed = pairs.filter(([argument, name]) => argument !== name);
  return { media_type, required: true, ...(renamed.length > 0 && { renamed: Object.fromEntries(renamed) }) };
}
