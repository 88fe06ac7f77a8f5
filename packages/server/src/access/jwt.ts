import { ToolrailError } from "@toolrail/error-shape";
import { createRemoteJWKSet, errors, type JWTPayload, type JWTVerifyGetKey, jwtVerify } from "jose";
import { type Identity, type OauthSettings, toIdentity } from "./identity.ts";

/** The errors of jose that mean that the issuer's keys could not be fetched, and not that the token is invalid. */
const ISSUER_ERRORS = [errors.JOSEError.code, errors.JWKSTimeout.code, errors.JWKSInvalid.code];

type Verify = (token: string, oauth: OauthSettings, resources: string[]) => Promise<Identity | undefined>;

/** Verifies an issuer's access tokens. Its keys are cached, and fetched again when a token names a new one. */
export function createJwtVerifier(): Verify {
  let keys: { url: string; get: JWTVerifyGetKey } | undefined;
  return async (token, oauth, resources) => {
    const { issuer, jwks_url: url, audience = resources, scope, operator_scope } = oauth;
    if (keys?.url !== url) keys = { url, get: createRemoteJWKSet(new URL(url)) };
    const checks = { issuer, audience, requiredClaims: ["exp"], clockTolerance: 30 };
    const claims = await jwtVerify(token, keys.get, checks).then(({ payload }) => payload, rethrowIssuerError);
    if (typeof claims?.sub !== "string" || claims.sub === "") return undefined;
    const scopes = scopesOf(claims);
    const isOperator = operator_scope !== undefined && scopes.includes(operator_scope);
    if (scope && !isOperator && !scopes.includes(scope)) {
      throw new ToolrailError("FORBIDDEN", `The token lacks the scope ${scope}`, "Get a token with it.", { scope });
    }
    // This cannot collide with another caller: a caller's name has no colon, and an issuer has no #.
    return toIdentity(`oauth:${issuer}#${claims.sub}`, isOperator ? "operator" : "agent", oauth);
  };
}

/** RFC 9068 has `scope`, as text. Okta and Entra ID have `scp`. */
function scopesOf({ scope, scp }: JWTPayload): string[] {
  return [scope, scp].flat().flatMap((each) => (typeof each === "string" ? each.split(" ") : []));
}

function rethrowIssuerError(error: Error): undefined {
  if (error instanceof errors.JOSEError && !ISSUER_ERRORS.includes(error.code)) return undefined;
  throw new ToolrailError("UNAVAILABLE", `The issuer's keys cannot be fetched: ${error.message}`, "Check jwks_url.");
}
