import { createHash, timingSafeEqual } from "node:crypto";
import { join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Home } from "@toolrail/home";
import { CALLER_TOKENS } from "@toolrail/schema-core/catalog";
import { type Identity, toIdentity } from "./identity.ts";
import { jwtVerifier } from "./jwt.ts";
import { readTokenFile } from "./token-file.ts";

/** Where a caller's token is kept, and never the token itself. */
export type TokenSource = { caller: string; role: Identity["role"]; source: string; is_set: boolean };

/** Who may use a home from outside. Each answer reflects its files as they are now; a broken one throws. */
export type Access = {
  /** Whose token this is, if anyone's. A JWT must be meant for one of `resources`, unless `audience` is set. */
  identify(token: string, resources: string[]): Promise<Identity | undefined>;
  /** The caller `local`, for when authentication is off. */
  local(): Promise<Identity>;
  /** Whether tokens can be checked now: false while config.yaml or a token's source cannot be read. */
  isReady(): Promise<boolean>;
  /** Makes the tokens that are missing. Throws for one that two callers share, or that is shorter than `shortest`. */
  prepare(shortest?: number): Promise<TokenSource[]>;
};

type Holder = { identity: Identity; source: string; token: string | undefined };

export function createAccess({ config, variable: readVariable, paths }: Home): Access {
  const verifyJwt = jwtVerifier();
  const builtIn = Object.entries(CALLER_TOKENS).map(([caller, variable]) => {
    const file = join(paths.data, caller === "local" ? "token" : "operator-token");
    return { caller, variable, file };
  });

  async function holders(): Promise<Holder[]> {
    const { callers } = await config();
    const own = builtIn.map(({ caller, variable, file }) => {
      const given = readVariable(variable)?.trim();
      const identity = toIdentity(caller, caller === "local" ? "agent" : "operator", callers[caller]);
      return { identity, source: given ? variable : file, token: given || readTokenFile(file) };
    });
    const named = Object.entries(callers).flatMap(([caller, { token_env: source, role = "agent", ...grant }]) =>
      source ? [{ identity: toIdentity(caller, role, grant), source, token: readVariable(source)?.trim() }] : [],
    );
    return [...own, ...named];
  }

  return {
    local: async () => toIdentity("local", "agent", (await config()).callers.local),
    async identify(token, resources) {
      const { oauth } = await config();
      return holderOf(token, await holders())?.identity ?? (oauth && verifyJwt(token, oauth, resources));
    },
    isReady: () => holders().then(Boolean, () => false),
    async prepare(shortest = 1) {
      const all = await holders();
      for (const { token, source } of all) if (token) checkToken(token, source, shortest, all);
      return all.map(({ identity: { caller, role }, source, token }) => ({ caller, role, source, is_set: !!token }));
    },
  };
}

const digest = (text: string) => createHash("sha256").update(text).digest();

function holderOf(token: string, holders: Holder[]): Holder | undefined {
  const sent = digest(token);
  const [holder, other] = holders.filter((each) => each.token && timingSafeEqual(digest(each.token), sent));
  if (!holder || !other) return holder;
  // Picking one could make an agent an operator.
  throw invalidToken(`${holder.identity.caller} and ${other.identity.caller} have the same token`);
}

function checkToken(token: string, source: string, shortest: number, holders: Holder[]): void {
  if (!/^[!-~]+$/.test(token)) throw invalidToken(`The token in ${source} has a space or a character outside ASCII`);
  if (token.length < shortest) throw invalidToken(`The token in ${source} is under ${shortest} characters`);
  holderOf(token, holders);
}

function invalidToken(message: string): ToolrailError {
  return new ToolrailError("INVALID_CONFIG", message, "Give each caller its own, such as from openssl rand -hex 32.");
}
