import type { Auth, Service, Tls } from "./schema-file/format.ts";
import type { Paging } from "./schema-file/tool-formats.ts";
import type { Tool } from "./tool.ts";

const DEFAULT_TIMEOUT_SECONDS = 30;

const TRANSPORT_HEADERS = new Set([
  "accept-encoding",
  "connection",
  "content-length",
  "expect",
  "host",
  "keep-alive",
  "proxy-authorization",
  "proxy-connection",
  "te",
  "trailer",
  "transfer-encoding",
  "upgrade",
]);

/** OpenAPI's styles, and `tabDelimited` for Swagger 2.0's `tsv`. */
export type ParameterStyle =
  | "simple"
  | "label"
  | "matrix"
  | "form"
  | "cookie"
  | "spaceDelimited"
  | "pipeDelimited"
  | "tabDelimited"
  | "deepObject";

/** How a value is written. What is left out follows OpenAPI's defaults for its place. */
export type Serialization = {
  style?: ParameterStyle;
  explode?: boolean;
  allow_reserved?: boolean;
  /** Write the value as this media type, in place of a style. */
  media_type?: string;
};

/** One argument that travels outside the body. */
export type HttpParameter = Serialization & {
  argument: string;
  /** Its name on the wire. */
  name: string;
  /** `querystring` is OpenAPI 3.2's one value that is the whole query. */
  in: "path" | "query" | "header" | "cookie" | "querystring";
  /** In a path, its slashes are sent as they are, so it may fill several segments. */
  allow_slashes?: boolean;
  /** At the end of a path, it may be empty for a GET or HEAD. */
  allow_empty?: boolean;
};

/** The arguments that travel in the body. */
export type HttpBody = {
  /** Sent exactly as the Content-Type. */
  media_type: string;
  /** Other patch formats that the API takes. A Content-Type header picks one, and a list is sent as JSON Patch. */
  alternatives?: string[];
  /** By wire name, the fields that can take an upload. A body that has one is sent as a multipart form instead. */
  uploads?: string[];
  /** Whether an empty object is sent when no field is given. */
  required?: boolean;
  /** The argument that is the whole body. Without it, the body is every argument that is not a parameter. */
  argument?: string;
  /** The whole body is bytes, given as base64. */
  binary?: boolean;
  /** Wire names by argument, for the fields where the two differ. */
  renamed?: Record<string, string>;
  /** By wire name, for form and multipart fields. A `file` is given as `{ filename, text | base64, content_type }`. */
  encoding?: Record<string, Serialization & { file?: boolean }>;
};

/** Everything that an executor needs to turn arguments into an HTTP request. */
export type HttpBinding = {
  kind: "http";
  /** Upper case. */
  method: string;
  /** Absolute, with any path prefix; empty only when the tool is disabled. Its origin alone gets the credentials. */
  base_url: string;
  /** With `{name}` for each path parameter. */
  path: string;
  parameters: HttpParameter[];
  body?: HttpBody;
  accept?: string;
  /** Sent with every request. */
  headers?: Record<string, string>;
  /** Each is attached when its variables are set. */
  auth: Auth[];
  /** Cookies that the API sets are kept for each caller. */
  cookies?: true;
  timeout_seconds: number;
  tls?: Tls;
  /** Inferred from each reply when left out. */
  paging?: Paging | false;
};

/** A tool that is one HTTP request. */
export type HttpTool = Tool<HttpBinding>;

/** Whether `tool` is one HTTP request. */
export function isHttp(tool: Tool): tool is HttpTool {
  return tool.binding.kind === "http";
}

/** Whether a header frames or routes a request, so that no argument or foreign code may set it. */
export function isTransportHeader(name: string): boolean {
  return TRANSPORT_HEADERS.has(name.toLowerCase());
}

/** Whether a media type is JSON Patch, which is a list of operations. */
export function isJsonPatch(mediaType: string): boolean {
  return /^application\/json-patch\+json/i.test(mediaType);
}

/** The part of a binding that all of a service's tools share. */
export function sharedBinding(
  service: Service,
): Pick<HttpBinding, "kind" | "timeout_seconds" | "tls" | "headers" | "cookies"> {
  return {
    kind: "http",
    timeout_seconds: service.timeout_seconds ?? DEFAULT_TIMEOUT_SECONDS,
    ...(service.cookies && { cookies: true }),
    ...(service.tls && { tls: service.tls }),
    ...(service.headers && { headers: service.headers }),
  };
}

/** Where a tool's object lives, whatever its parameters are called: `https://host/orders/{}`. */
export function pathShape({ base_url, path }: HttpBinding): string {
  return base_url + path.replace(/\{[^}]*\}/g, "{}").replace(/\/$/, "");
}

/** The arguments that fill a path, in the order in which it names them. */
export function pathArguments({ path, parameters }: HttpBinding): string[] {
  return [...path.matchAll(/\{([^}]*)\}/g)].map(
    ([, name = ""]) =>
      parameters.find((parameter) => parameter.in === "path" && parameter.name === name)?.argument ?? name,
  );
}
