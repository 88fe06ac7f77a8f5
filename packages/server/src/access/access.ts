import { hash, randomBytes, timingSafeEqual } from "node:crypto";
import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ToolrailError } from "@toolrail/error-shape";
import type { Home } from "@toolrail/home";
import { shareRuns } from "@toolrail/schema-core/calls";
import { CALLER_TOKENS } from "@toolrail/schema-core/catalog";
import { readText } from "@toolrail/schema-core/files";
import { type Identity, toIdentity } from "./identity.ts";
import { createJwtVerifier } from "./jwt.ts";

/** Where a caller's token is kept, and never the token itself. */
export type TokenSource = { caller: string; role: Identity["role"]; source: string; is_set: boolean };

/** Authenticates callers. Each method uses the current settings and token files, and throws if one is broken. */
export type Access = {
  /** Finds the owner of a token. A JWT's audience must be one of `resources`, unless `oauth.audience` is set. */
  identify(token: string, resources: string[]): Promise<Identity | undefined>;
  /** Whether a caller has a `person_token_env`, so that its own token cannot connect an account. */
  hasPersonToken(caller: string): Promise<boolean>;
  /** Whether `token` is the one in a caller's `person_token_env`. */
  isPersonToken(caller: string, token: string): Promise<boolean>;
  /** The caller `local`, for when authentication is off. */
  local(): Promise<Identity>;
  /** Whether tokens can be checked now: false while config.yaml or a token's source cannot be read. */
  isReady(): Promise<boolean>;
  /** Creates the missing token files. Throws if two callers share a token, or one is shorter than `minLength`. */
  prepare(minLength?: number): Promise<TokenSource[]>;
};

type TokenOwner = { identity: Identity; source: string; token: string | undefined };

export function createAccess({ config, variable: readVariable, paths }: Home): Access {
  const verifyJwt = createJwtVerifier();
  const builtIn = Object.entries(CALLER_TOKENS).map(([caller, variable]) => {
    const file = join(paths.data, caller === "local" ? "token" : "operator-token");
    return { caller, variable, file };
  });

  async function owners(settings = config()): Promise<TokenOwner[]> {
    const { callers } = await settings;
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

  const current = shareRuns(async () => {
    const settings = config();
    return { oauth: (await settings).oauth, all: await owners(settings) };
  });

  const personVariable = async (caller: string) => (await config()).callers[caller]?.person_token_env;

  return {
    hasPersonToken: async (caller) => (await personVariable(caller)) !== undefined,
    async isPersonToken(caller, token) {
      const variable = await personVariable(caller);
      const expected = variable && readVariable(variable)?.trim();
      return expected ? timingSafeEqual(digest(expected), digest(token)) : false;
    },
    local: async () => toIdentity("local", "agent", (await config()).callers.local),
    async identify(token, resources) {
      const { oauth, all } = await current();
      return findOwner(token, all)?.identity ?? (oauth && verifyJwt(token, oauth, resources));
    },
    isReady: () => owners().then(Boolean, () => false),
    async prepare(minLength = 1) {
      const all = await owners();
      for (const { token, source } of all) if (token) checkToken(token, source, minLength, all);
      for (const { person_token_env: source } of Object.values((await config()).callers)) {
        const token = source && readVariable(source)?.trim();
        if (!token) continue;
        checkToken(token, source, minLength, all);
        if (findOwner(token, all)) throw invalidToken(`The token in ${source} is also a caller's token`);
      }
      return all.map(({ identity: { caller, role }, source, token }) => ({ caller, role, source, is_set: !!token }));
    },
  };
}

const digest = (text: string) => hash("sha256", text, "buffer");

function findOwner(token: string, owners: TokenOwner[]): TokenOwner | undefined {
  const sent = digest(token);
  const [owner, other] = owners.filter((each) => each.token && timingSafeEqual(digest(each.token), sent));
  if (!owner || !other) return owner;
  // Choosing either owner could give an agent an operator's rights.
  throw invalidToken(`${owner.identity.caller} and ${other.identity.caller} have the same token`);
}

function checkToken(token: string, source: string, minLength: number, owners: TokenOwner[]): void {
  if (!/^[!-~]+$/.test(token)) throw invalidToken(`The token in ${source} has a space or a character outside ASCII`);
  if (token.length < minLength) throw invalidToken(`The token in ${source} is under ${minLength} characters`);
  findOwner(token, owners);
}

function invalidToken(message: string): ToolrailError {
  return new ToolrailError("INVALID_CONFIG", message, "Give each caller its own, such as from openssl rand -hex 32.");
}

/** Reads the token in a private file. If the file is missing, it is created with a random token. */
function readTokenFile(file: string): string {
  if (!existsSync(file)) makeToken(file);
  return readText(file).trim();
}

function makeToken(file: string): void {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomBytes(6).toString("hex")}`;
  try {
    writeFileSync(draft, `${randomBytes(32).toString("base64url")}\n`, { mode: 0o600, flush: true });
    // Linking is atomic and fails if the file exists, so servers that start together agree on one token.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw Object.assign(error as Error, { path: file });
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
}
