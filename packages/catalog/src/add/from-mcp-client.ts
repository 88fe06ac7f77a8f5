import { dirname } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Problem } from "@toolrail/schema-core";
import { toNamespace } from "@toolrail/schema-core/catalog";
import { filesInTheWay } from "../belongings.ts";
import type { CatalogContext } from "../context.ts";
import { causeOf } from "../mcp-listing.ts";
import { withClientVariables } from "./client-file.ts";
import { requireConsent } from "./consent.ts";
import type { Drafted } from "./draft.ts";
import { planServer } from "./from-mcp-server.ts";
import { isToolrail, readEntry } from "./mcp-entry.ts";
import type { AddOptions } from "./options.ts";

/** A namespace for each of a client's servers. They are asked together, and one that fails costs only itself. */
export async function draftsFromClient(
  context: CatalogContext,
  file: string,
  servers: Record<string, unknown>,
  options: AddOptions,
): Promise<Drafted> {
  const names = Object.keys(servers);
  if (options.authEnv || (options.namespace && names.length > 1)) {
    const flag = options.authEnv ? "--auth-env" : "--namespace";
    const message = `${flag} is for one server, and ${file} lists its own`;
    throw new ToolrailError("INVALID_ARGUMENT", message, `Leave out ${flag}.`);
  }
  const taken = new Map<string, string>();
  const leftOut = (name: string, severity: Problem["severity"], cause: string): Problem => ({
    severity,
    file,
    message: `${name} is left out: ${cause}`,
  });
  const failed = (name: string) => (error: unknown) => leftOut(name, "error", causeOf(error));

  async function plan(name: string) {
    const entry = readEntry(servers[name]);
    if (isToolrail(entry)) return leftOut(name, "warning", "it is Toolrail itself");
    if (entry.disabled || entry.enabled === false) return leftOut(name, "warning", "it is disabled");
    const namespace = options.namespace ?? toNamespace(name);
    const first = names.find((other) => toNamespace(other) === toNamespace(name));
    if (first !== name) return leftOut(name, "error", `${first} has the same namespace, ${namespace}`);
    await filesInTheWay(context, namespace, [], options);
    const filled = withClientVariables(entry, file, namespace, context.envFiles.read);
    return { name, ...(await planServer(context, filled, dirname(file), { ...options, namespace }, taken)) };
  }

  const plans = await Promise.all(names.map((name) => plan(name).catch(failed(name))));
  await requireConsent(
    file,
    plans.filter((each) => "draft" in each),
    options,
  );
  const settled = await Promise.all(
    plans.map((each) => ("draft" in each ? each.draft().catch(failed(each.name)) : each)),
  );
  return {
    drafts: settled.filter((each) => "service" in each),
    problems: settled.filter((each) => "severity" in each),
  };
}
