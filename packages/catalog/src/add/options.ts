import { checkOptions, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import { type AddOptions, NAMESPACE_PATTERN } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { readText, resolvePath } from "@toolrail/schema-core/files";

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
