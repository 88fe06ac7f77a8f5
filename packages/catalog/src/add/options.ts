import { checkOptions, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import { NAMESPACE_PATTERN } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { readText, resolvePath } from "@toolrail/schema-core/files";

/** The choices of `toolrail add`. */
export type AddOptions = {
  /** The first part of each tool's name. By default it comes from the file's name or the document's title. */
  namespace?: string;
  /** Calls this server, whatever the document says. */
  baseUrl?: string;
  /** The variable that holds the API's credential. */
  authEnv?: string;
  /** Sends that credential in this header, not as the document says. */
  authHeader?: string;
  /** The variable that holds a credential for fetching the document itself. */
  documentEnv?: string;
  /** A PEM file with a private certificate authority. */
  ca?: string;
  /** For an MCP server's command: `NAME=VALUE`, or the `NAME` of a variable to hand on. */
  env?: string[];
  /** Believes what an MCP server says of its tools' effects. */
  trustHints?: boolean;
  /** Replaces a namespace that exists. Its files are set aside, not deleted. */
  force?: boolean;
  /**
   * Asked before a file starts a program, or sends one of your variables to an MCP server. Without it, that is refused
   * unless the file is named as MCP clients name theirs, such as `mcp.json`.
   */
  confirm?(question: { file: string; actions: string[] }): boolean | Promise<boolean>;
  /** Gives up with `CANCELLED`, and leaves the catalog as it was. */
  signal?: AbortSignal;
};

const OPTIONS: OptionRules<AddOptions> = {
  namespace: "string",
  baseUrl: "string",
  authEnv: "string",
  authHeader: "string",
  documentEnv: "string",
  ca: "string",
  env: "strings",
  trustHints: "boolean",
  force: "boolean",
  confirm: "function",
  signal: "object",
};

/** Throws `INVALID_ARGUMENT`, naming the flag. Values are not repeated: one may be a secret in the wrong place. */
export function checkAddOptions(options: AddOptions): void {
  checkOptions(options, OPTIONS, "options");
  const { namespace, baseUrl, authEnv, authHeader, documentEnv, ca, env } = options;
  const invalid = (flag: string, expected: string) =>
    new ToolrailError("INVALID_ARGUMENT", `${flag} must be ${expected}`, `Correct ${flag}, then try again.`, {
      path: flag,
      expected,
    });

  if (namespace !== undefined && !NAMESPACE_PATTERN.test(namespace)) {
    throw invalid("--namespace", `up to 32 lower-case letters, digits and hyphens, such as ${toNamespace(namespace)}`);
  }
  if (baseUrl !== undefined && !(/^https?:\/\/[^/@]+(\/|$)/i.test(baseUrl) && URL.canParse(baseUrl))) {
    throw invalid("--base-url", "an http:// or https:// URL with no user or password");
  }
  for (const [flag, name] of Object.entries({ "--auth-env": authEnv, "--document-env": documentEnv })) {
    // Long runs of mixed letters and digits are what tokens look like, and names do not.
    const isName =
      name === undefined || (/^[A-Za-z_]\w*$/.test(name) && !/(?=[^_]*\d)(?=[^_]*[a-z])[^_]{20}/.test(name));
    if (!isName) throw invalid(flag, "the name of a variable, such as SHOP_TOKEN, and not its value");
  }
  if (env?.some((given) => !/^[A-Za-z_]\w*(=|$)/.test(given))) throw invalid("--env", "NAME or NAME=VALUE");
  if (authHeader !== undefined && !(authEnv ?? documentEnv)) throw invalid("--auth-header", "given with --auth-env");
  if (ca !== undefined && !readText(resolvePath(ca, ".")).includes("-----BEGIN CERTIFICATE-----")) {
    throw invalid("--ca", "a PEM file that holds a certificate");
  }
}
