import { isRecord } from "@toolrail/error-shape";
import * as v from "valibot";
import { text, url, variable } from "./field-formats.ts";

const common = {
  /** The OpenAPI security scheme that an entry answers. Without it, the entry serves every operation. */
  scheme: v.optional(text),
  env: v.optional(variable),
  /** Each caller connects its own account, and `env` is not read. */
  per_caller: v.optional(v.boolean()),
};

const word = v.pipe(v.union([v.string(), v.number()]), v.transform(String));
const command = v.pipe(
  v.array(word, "must be a list of words, such as [pass, show, shop]"),
  v.nonEmpty("must name a program"),
);
const fixed = { ...common, command: v.optional(command) };

const oauth2 = v.strictObject({
  type: v.literal("oauth2"),
  flow: v.optional(v.picklist(["client_credentials", "authorization_code", "device_code"])),
  token_url: url,
  authorization_url: v.optional(url),
  device_authorization_url: v.optional(url),
  registration_url: v.optional(url),
  revocation_url: v.optional(url),
  issuer: v.optional(url),
  resource: v.optional(text),
  client_id: v.optional(v.string("must be text; put a number in quotes")),
  client_id_env: v.optional(variable),
  client_secret_env: v.optional(variable),
  client_metadata_url: v.optional(url),
  client_auth: v.optional(v.picklist(["post", "basic"])),
  redirect_port: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(65535))),
  scopes: v.optional(v.array(text)),
  scope_separator: v.optional(text),
  ...common,
});

const entry = v.variant("type", [
  v.strictObject({ type: v.literal("bearer"), ...fixed }),
  v.strictObject({ type: v.literal("header"), name: text, prefix: v.optional(text), ...fixed }),
  v.strictObject({ type: v.literal("query"), name: text, ...fixed }),
  v.strictObject({ type: v.literal("cookie"), name: text, ...fixed }),
  // The credential is `user:password`, or the password alone beside `username_env`.
  v.strictObject({ type: v.literal("basic"), username_env: v.optional(variable), ...fixed }),
  oauth2,
]);

/** How a request proves who sends it. It names variables and holds no secret. */
export type Auth = v.InferOutput<typeof entry>;

const CLIENT_CREDENTIALS_KEYS = ["type", "flow", "token_url", "client_id_env", "client_secret_env", "scopes", "scheme"];

function findConflict(auth: Auth): string | undefined {
  if (auth.type !== "oauth2") {
    if (auth.command && (auth.env || auth.per_caller)) return "cannot have command beside env or per_caller";
    return auth.env || auth.command || auth.per_caller ? undefined : "needs env, command or per_caller";
  }
  if (auth.flow === "authorization_code") return auth.authorization_url ? undefined : "needs authorization_url";
  if (auth.flow === "device_code") return auth.device_authorization_url ? undefined : "needs device_authorization_url";
  const other = Object.keys(auth).find((key) => !CLIENT_CREDENTIALS_KEYS.includes(key));
  if (other) return `has ${other}, which needs flow: authorization_code or device_code`;
  return auth.client_id_env && auth.client_secret_env ? undefined : "needs client_id_env and client_secret_env";
}

export const auth = v.pipe(
  v.unknown(),
  v.transform((value) => (isRecord(value) ? { ...value, type: String(value.type).trim().toLowerCase() } : value)),
  entry,
  v.rawCheck(({ dataset, addIssue }) => {
    const message = dataset.typed && !dataset.issues && findConflict(dataset.value);
    if (message) addIssue({ message });
  }),
);
