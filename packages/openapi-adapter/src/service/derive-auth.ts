import type { Auth } from "@toolrail/schema-core";
import { isCallerToken } from "@toolrail/schema-core/catalog";
import type { Operation } from "../document/operations.ts";
import type { ApiDocument } from "../document/references.ts";
import { AUTHORIZATION } from "../request/parameters.ts";
import { defined, type Json, memoize, textsOf, unlessEmpty } from "../values.ts";
import { alternativesOf, slotOfAuth } from "./operation-auth.ts";
import type { Method } from "./schemes.ts";

const PREFERENCE = ["bearer", "oauth2", "authorization", "header", "basic", "query", "cookie"];

// Each choice scans every operation, so their number is capped, far above real use.
const MAX_CHOICES = 200;

type Schemes = Map<string, Method | undefined>;

/**
 * Chooses the fewest security schemes that cover a document's operations. Variable names derive from the namespace
 * alone.
 */
export function deriveAuth(api: ApiDocument, operations: Operation[], namespace: string, schemes: Schemes) {
  const stated = operations.map((operation) => alternativesOf(operation, api.root));
  const needs = stated.some(Boolean)
    ? stated.map((alternatives = []) =>
        alternatives.map((group) => Object.keys(group)).filter((group) => group.length > 0),
      )
    : [[...schemes.keys()].map((name) => [name])];
  const isSendable = (group: string[]) => group.every((name) => schemes.get(name));
  const groups = chooseSchemes(
    needs.map((need) => need.filter(isSendable)),
    schemes,
  );

  const nextVariable = createVariableNamer(namespace);
  const requirements = stated.flatMap((alternatives) => alternatives ?? []);
  const entries = new Map<string, Auth>();
  for (const group of groups) {
    // Schemes that are asked for together and fill the same header are one credential.
    const bySlot = new Map<string, Auth>();
    for (const scheme of group) {
      const method = schemes.get(scheme) as Method;
      const slot = slotOfAuth(method);
      const auth =
        entries.get(scheme) ?? bySlot.get(slot) ?? withVariables(method, nextVariable, scopesOf(scheme, requirements));
      bySlot.set(slot, auth);
      entries.set(scheme, { ...auth, scheme });
    }
  }
  const unsendable = needs
    .filter((need) => !need.some(isSendable))
    .flat(2)
    .filter((name) => !schemes.get(name));
  return { auth: [...entries.values()], unsendable: [...new Set(unsendable)] };
}

/** Greedy: each round takes the alternative that serves the most operations for each scheme that it adds. */
function chooseSchemes(needs: string[][][], schemes: Schemes): string[][] {
  const rank = (name: string) => {
    const method = schemes.get(name);
    // A sign-in ends in a bearer token, and can be given one instead.
    if (method?.type === "oauth2" && method.flow) return PREFERENCE.indexOf("bearer");
    const isAuthorization = method?.type === "header" && slotOfAuth(method) === AUTHORIZATION;
    return PREFERENCE.indexOf(isAuthorization ? "authorization" : String(method?.type));
  };
  const worstRank = (group: string[]) => Math.max(...group.map(rank));
  const chosen: string[][] = [];
  const held = new Set<string>();
  let open = needs.filter((need) => need.length > 0);
  while (open.length > 0 && chosen.length < MAX_CHOICES) {
    const candidates = new Map<string, { group: string[]; served: number }>();
    for (const group of open.flat()) {
      const key = JSON.stringify(group.filter((name) => !held.has(name)).sort());
      candidates.set(key, { group, served: (candidates.get(key)?.served ?? 0) + 1 });
    }
    const gain = ({ group, served }: { group: string[]; served: number }) =>
      served / group.filter((name) => !held.has(name)).length;
    const [best] = [...candidates.values()].sort(
      (a, b) => gain(b) - gain(a) || worstRank(a.group) - worstRank(b.group),
    );
    chosen.push(best?.group ?? []);
    for (const name of best?.group ?? []) held.add(name);
    open = open.filter((need) => !need.some((group) => group.every((name) => held.has(name))));
  }
  return chosen;
}

const scopesOf = (scheme: string, requirements: Json[]) =>
  textsOf(requirements.flatMap((group) => textsOf(group[scheme])));

/** The prefix keeps a document's title from picking up an ambient variable, such as GITHUB_TOKEN. */
function createVariableNamer(namespace: string): (suffix: string) => string {
  const usesOf = memoize((_suffix: string) => ({ count: 0 }));
  const prefix = `TOOLRAIL_${namespace.toUpperCase().replace(/[^A-Z0-9]/g, "_")}`;
  return (suffix) => {
    const [name, count] = [`${prefix}_${suffix}`, ++usesOf(suffix).count];
    // An API named Operator must not get the token of the server's operator.
    return count > 1 || isCallerToken(name) ? `${name}_${count}` : name;
  };
}

function withVariables(method: Method, next: (suffix: string) => string, scopes: string[]): Auth {
  if (method.type === "basic") return { ...method, username_env: next("USERNAME"), env: next("PASSWORD") };
  if (method.type === "oauth2") {
    const variables = { client_id_env: next("CLIENT_ID"), client_secret_env: next("CLIENT_SECRET") };
    const all = [...new Set([...(method.scopes ?? []), ...scopes])];
    return defined({ ...method, ...variables, env: method.flow && next("TOKEN"), scopes: unlessEmpty(all) });
  }
  return { ...method, env: next(slotOfAuth(method) === AUTHORIZATION ? "TOKEN" : "API_KEY") };
}
