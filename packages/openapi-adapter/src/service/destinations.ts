import type { Disabled, Service } from "@toolrail/schema-core";
import type { Operation } from "../document/operations.ts";
import type { Json } from "../values.ts";
import { expand, originOf, readServers, type Server, variablesIn } from "./servers.ts";

/** A tool's base URL or the reason that it is disabled, with any warning for the owner of the schema file. */
export type Destination = { base_url: string; disabled?: Disabled; warning?: string };

const SET_BASE_URL = "Set base_url in the schema file, or give a base URL along with the document.";

/** Each operation's destination under a service's settings. With `origins`, none is outside them. */
export function destinations(root: Json, operations: Operation[], service: Service): Destination[] {
  const { base_url, origins, server_variables: variables = {}, refresh_from: documentUrl } = service;
  if (base_url) return operations.map(() => ({ base_url }));
  // The document's variable defaults are never used in a pinned origin, because they could change it.
  const written = origins?.map((template) => expand(template, variables));
  const pins = written?.flatMap((text) => originOf(text) ?? []);
  const { main, servers } = readServers(root, operations, { documentUrl, variables, preferred: pins });

  return servers.map(({ origin = main.origin, prefix, unset, isUnusable }: Server): Destination => {
    if (unset) return missingVariable(unset);
    if (isUnusable) return disable("the document's server is not a plain http(s) URL", SET_BASE_URL);
    if (origin && (!pins || pins.includes(origin))) return { base_url: origin + prefix };
    if (origin && (origin !== main.origin || !written?.length)) {
      return disable(
        `the server ${origin} is not in origins`,
        "If you trust it, add it to origins in the schema file.",
      );
    }
    return usePinnedOrigin(written?.[0], prefix, origin);
  });
}

function usePinnedOrigin(written: string | undefined, prefix: string, from: string | undefined): Destination {
  if (written === undefined) return disable("the document names no absolute server", SET_BASE_URL);
  const [unset] = variablesIn(written);
  if (unset) return missingVariable(unset);
  const pin = originOf(written);
  if (!pin) return disable("the first of origins is not an http(s) origin", "Correct origins in the schema file.");
  const warning = from && `the document's server is ${from}, which is not in origins; requests go to ${pin}`;
  return { base_url: pin + prefix, warning };
}

function missingVariable(variable: string): Destination {
  return disable(`the server variable ${variable} has no value`, "Set it under server_variables in the schema file.");
}

function disable(reason: string, next_step: string): Destination {
  return { base_url: "", disabled: { reason, next_step }, warning: `${reason}, so tools are disabled. ${next_step}` };
}
