import type { Context } from "@toolrail/gateway";
import type { Config } from "@toolrail/home";

/** The issuer whose JWTs the server accepts, and what their subjects may do. */
export type OauthSettings = NonNullable<Config["oauth"]>;

type Grant = Pick<OauthSettings, "policy" | "selection" | "direct" | "confirm_in_client">;

/** Who a token belongs to. */
export type Identity = {
  caller: string;
  /** Only an operator may approve, resolve, or see what other callers did. */
  role: "agent" | "operator";
  /** To be handed to the gateway with each of this caller's requests. */
  context: Context;
  /** Whether MCP lists its tools under their own names. */
  isDirect: boolean;
  /** Whether a dialog in this caller's own MCP client counts as a person's confirmation. */
  confirmsInClient: boolean;
};

export function toIdentity(caller: string, role: Identity["role"], grant: Grant = {}): Identity {
  // Whoever holds a token can answer the client's dialog, so by default only an operator's answer counts.
  const { confirm_in_client = role === "operator", policy, selection, direct = false } = grant;
  return {
    caller,
    role,
    context: { caller, policy, selection },
    isDirect: direct,
    confirmsInClient: confirm_in_client,
  };
}
