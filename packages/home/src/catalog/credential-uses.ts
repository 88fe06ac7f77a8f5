import { type Credentials, isHttp, pinnedVariables, type Tool, variablesOf } from "@toolrail/schema-core";

/** A variable that tools read, and the only origins that get its value. */
export type CredentialUse = { variable: string; is_set: boolean; is_required: boolean; sent_to: string[] };

export function credentialUses(tools: readonly Tool[], credentials: Credentials): CredentialUse[] {
  const uses = new Map<string, CredentialUse>();
  for (const tool of tools) {
    for (const [variable, target] of targetsOf(tool)) {
      const origin = !tool.disabled && URL.canParse(target) && new URL(target).origin;
      const use = uses.get(variable) ?? {
        variable,
        is_set: Boolean(credentials(variable)),
        is_required: false,
        sent_to: [],
      };
      use.is_required ||= Boolean(tool.requires?.includes(variable));
      if (origin && !use.sent_to.includes(origin)) use.sent_to.push(origin);
      uses.set(variable, use);
    }
  }
  return [...uses.values()];
}

function targetsOf(tool: Tool): [variable: string, url: string][] {
  const { base_url = "" } = tool.binding;
  const to =
    (url: string) =>
    (variable: string): [string, string] => [variable, url];
  if (!isHttp(tool)) return (tool.requires ?? []).map(to(base_url));
  return [
    // OAuth's client secret goes to the token endpoint, and the API gets only the token.
    ...tool.binding.auth.flatMap((auth) =>
      variablesOf(auth).map(to(auth.type === "oauth2" ? auth.token_url : base_url)),
    ),
    ...pinnedVariables(tool).map(to(base_url)),
  ];
}
