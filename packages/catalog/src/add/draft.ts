import { type Auth, type Loaded, type Problem, parseDocument, type Service } from "@toolrail/schema-core";
import { readSchemaFile } from "@toolrail/schema-core/files";
import { Document } from "yaml";
import type { CatalogContext } from "../context.ts";
import { schemaFileOf } from "../files.ts";
import type { AddOptions } from "./options.ts";
import { yamlText } from "./yaml-text.ts";

/** A namespace that has been loaded and not yet written. */
export type Draft = {
  service: Service;
  schemaText: string;
  /** The copy to store. There is none of a document that is used where it lies. */
  documentText?: string;
  /** Where the document was read, after any redirects. */
  endedAt?: string;
  loaded: Loaded;
  notes: Problem[];
  /** Variables and their values, to be saved in `.env`. */
  secrets?: [string, string][];
};

/** What one source gave, and what of it was left out. */
export type Drafted = { drafts: Draft[]; problems: Problem[] };

/** The text of a new schema file, read back as the catalog will read it. */
export async function newSchemaFile(
  { paths }: CatalogContext,
  settings: { namespace: string; [key: string]: unknown },
) {
  const schemaText = yamlText(new Document(settings, { aliasDuplicateObjects: false }));
  const schema = await parseDocument(schemaText, schemaFileOf(paths, settings.namespace));
  return { schemaText, schema, service: await readSchemaFile(schema) };
}

/** The credential that `--auth-env` names, sent as a bearer token unless a header is named. */
export function ownAuth(env: string, { authHeader }: AddOptions): Auth {
  return authHeader ? { type: "header", name: authHeader, env } : { type: "bearer", env };
}

/** A document's ways to authenticate, with the first reading `--auth-env`. */
export function withOwnVariable(auth: Auth[], options: AddOptions): Auth[] {
  const { authEnv: env, authHeader } = options;
  if (!env) return auth;
  const [first, ...others] = auth;
  const { scheme, ...way } = first && first.type !== "oauth2" && !authHeader ? first : ownAuth(env, options);
  const own = (way.type === "basic" ? { type: "basic", env } : { ...way, env }) as Auth;
  // Alone, it serves every operation, whatever the document says of each.
  return others.length > 0 ? [{ ...own, scheme: scheme ?? first?.scheme }, ...others] : [own];
}
