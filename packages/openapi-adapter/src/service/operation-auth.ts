import { isRecord } from "@toolrail/error-shape";
import type { Auth } from "@toolrail/schema-core";
import { variablesOf } from "@toolrail/schema-core/http";
import type { Operation } from "../document/operations.ts";
import { AUTHORIZATION, slotOf } from "../request/parameters.ts";
import type { Json } from "../values.ts";
import type { Method } from "./schemes.ts";

/**
 * The auth entries that a tool sends, the variables that it requires, and any schemes that it needs but has no entry
 * for.
 */
export type OperationAuth = { auth: Auth[]; requires: string[]; uncovered?: string };

/**
 * Returns the groups of schemes, any one of which authorizes an operation, or undefined if the document does not say.
 */
export function alternativesOf(operation: Operation, root: Json): Json[] | undefined {
  const stated = operation.own.security ?? root.security;
  return typeof stated === "object" && stated !== null ? [stated].flat().filter(isRecord) : undefined;
}

/** The parameter that a credential fills. */
export function slotOfAuth(auth: Auth | Method): string {
  return "name" in auth ? slotOf(auth.type, auth.name) : AUTHORIZATION;
}

/** Whether every operation has `security: []`, which generators write when they know nothing of an API's credentials. */
export function claimsNoSecurity(operations: Operation[], root: Json): boolean {
  return operations.every((operation) => alternativesOf(operation, root)?.length === 0);
}

/** Where an operation offers a choice, the caller's own account is used, and never a shared credential. */
export function authFor(operation: Operation, root: Json, entries: Auth[], isUnsecured: boolean): OperationAuth {
  const alternatives = alternativesOf(operation, root);
  const general = entries.filter(({ scheme }) => scheme === undefined);
  if (alternatives?.length === 0) return toOperationAuth(isUnsecured ? general : [], false);
  if (!alternatives)
    return general.length > 0 ? toOperationAuth(general, true) : toOperationAuth(ownFirst(entries).slice(0, 1), false);

  const groups = alternatives.map((group) => Object.keys(group)).filter((group) => group.length > 0);
  const isRequired = groups.length === alternatives.length;
  const entriesOf = (name: string) => entries.filter(({ scheme }) => scheme === name);
  const covered = groups.filter((group) => group.every((name) => entriesOf(name).length > 0));
  const group = covered.find((each) => each.flatMap(entriesOf).some(isOwn)) ?? covered[0] ?? [];
  const chosen = [...general, ...group.flatMap(entriesOf)];
  if (chosen.length > 0 || !isRequired) return toOperationAuth(chosen, isRequired);
  return { auth: [], requires: [], uncovered: groups.map((group) => group.join(" with ")).join(" or ") };
}

const isOwn = ({ per_caller }: Auth) => per_caller === true;
const ownFirst = (entries: Auth[]) => entries.toSorted((a, b) => Number(isOwn(b)) - Number(isOwn(a)));

function toOperationAuth(entries: Auth[], isRequired: boolean): OperationAuth {
  // A header holds one credential.
  const auth = ownFirst(entries).filter(
    (entry, index, all) => all.findIndex((other) => slotOfAuth(other) === slotOfAuth(entry)) === index,
  );
  return { auth, requires: isRequired ? [...new Set(auth.flatMap(variablesOf))] : [] };
}
