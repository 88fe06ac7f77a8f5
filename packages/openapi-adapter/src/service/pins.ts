import type { Disabled, Service } from "@toolrail/schema-core";
import { isWebAddress } from "../document/neighbours.ts";
import type { Operation } from "../document/operations.ts";
import type { Json } from "../values.ts";
import { expand, originOf, readServers, type Server, type Variables, variablesIn } from "./servers.ts";

/** Where a tool's requests go, or why they can go nowhere. */
export type Destination = { base_url: string; disabled?: Disabled };

/** The origins that a document's operations use, the main one first, with the defaults of their variables. */
export function originsToPin(root: Json, operations: Operation[], documentUrl?: string) {
  const { main, servers } = readServers(root, operations, { documentUrl });
  const all = [...new Set([main, ...servers])];
  const values = new Map<string, Set<string>>();
  for (const [name, value] of all.flatMap(({ defaults }) => Object.entries(defaults))) {
    values.set(name, (values.get(name) ?? new Set<string>()).add(value));
  }
  const origins = new Set<string>();
  const variables = new Map<string, string>();
  for (const { origin, template, defaults, unset } of all) {
    const names = variablesIn(template);
    // One setting would override both of two servers' defaults, so a variable that they disagree on is not pinned.
    const isAgreed = names.length > 0 && names.every((name) => (values.get(name)?.size ?? 0) <= 1);
    const isTemplate =
      isAgreed &&
      (unset ? /^(https?:\/\/|\{)[^@]*$/i.test(template) : origin && originOf(expand(template, defaults)) === origin);
    if (isTemplate || origin) origins.add(isTemplate ? template : String(origin));
    for (const [name, value] of Object.entries(defaults))
      if (isTemplate && names.includes(name)) variables.set(name, value);
  }
  return { origins: [...origins], server_variables: Object.fromEntries(variables) as Variables, main };
}

/** Each operation's destination under a service's settings. With `origins`, none is outside them. */
export function destinations(
  root: Json,
  operations: Operation[],
  service: Service,
  warn: (message: string) => void,
): Destination[] {
  const { base_url, origins, server_variables: variables = {}, refresh_from = "" } = service;
  if (base_url) return operations.map(() => ({ base_url }));
  // The document's own defaults never fill in a pin: they could move it.
  const pins = origins?.map((template) => originOf(expand(template, variables)));
  const documentUrl = isWebAddress(refresh_from) ? refresh_from : undefined;
  const preferred = pins?.filter((pin) => pin !== undefined);
  const { main, servers } = readServers(root, operations, { documentUrl, variables, preferred });

  const disable = (reason: string, next_step: string): Destination => {
    warn(`${reason}, so tools are disabled. ${next_step}`);
    return { base_url: "", disabled: { reason, next_step } };
  };
  const lacking = (variable: string) =>
    disable(`the server variable ${variable} has no value`, "Set it under server_variables in the schema file.");

  const destinationOf = ({ origin: own, prefix, unset }: Server): Destination => {
    if (unset) return lacking(unset);
    const origin = own ?? main.origin;
    if (origin && (!pins || pins.includes(origin))) return { base_url: origin + prefix };
    const [pin] = pins ?? [];
    if (origin && (origin !== main.origin || pins?.length === 0)) {
      return disable(
        `the server ${origin} is not in origins`,
        `Add ${origin} to origins in the schema file, if you trust it.`,
      );
    }
    if (pin && origin) warn(`the document's server is ${origin}, which is not in origins; requests go to ${pin}`);
    if (pin) return { base_url: pin + prefix };
    const [variable] = variablesIn(expand(origins?.[0] ?? "", variables));
    if (variable) return lacking(variable);
    const reason = origins?.length
      ? "the first of origins is not an http(s) origin"
      : "the document names no absolute server";
    return disable(reason, "Set base_url in the schema file, or add the document again with --base-url.");
  };
  return servers.map(destinationOf);
}
