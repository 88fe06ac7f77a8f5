import { type Credentials, isHttp, type Tool, variablesOf } from "@toolrail/schema-core";

/** A variable that tools read, and the only origins that get its value. */
export type CredentialUse = { variable: string; is_set: boolean; is_required: boolean; sent_to: string[] };

export function credentialUses(tools: readonly Tool[], credentials: Credentials): CredentialUse[] {
  const uses = new Map<string, CredentialUse>();
  for (const { binding, requires, disabled } of tools.filter(isHttp)) {
    for (const auth of binding.auth) {
      // OAuth's client secret goes to the token endpoint, and the API gets only the token.
      const target = auth.type === "oauth2" ? auth.token_url : binding.base_url;
      const origin = !disabled && URL.canParse(target) && new URL(target).origin;
      for (const variable of variablesOf(auth)) {
        const use = uses.get(variable) ?? {
          variable,
          is_set: Boolean(credentials(variable)),
          is_required: false,
          sent_to: [],
        };
        use.is_required ||= Boolean(requires?.includes(variable));
        if (origin && !use.sent_to.includes(origin)) use.sent_to.push(origin);
        uses.set(variable, use);
      }
    }
  }
  return [...uses.values()];
}
