import type { Settings } from "@toolrail/gateway";
import type { ToolIndex } from "@toolrail/index";
import type { CredentialProvider } from "@toolrail/schema-core";
import { shareRuns } from "@toolrail/schema-core/calls";
import { authEntries, COOKIES, findManaged } from "@toolrail/schema-core/http";
import { SECRET_KEY } from "@toolrail/schema-core/secrets";
import type { Parts } from "../parts.ts";
import type { HomeSignIn } from "../sign-in.ts";
import { DATABASE_URL, type Variables } from "./variables.ts";

/**
 * The parts of a gateway that depend on config.yaml and `.env`. The gateway calls `settings` at the start of each
 * request, which checks both files, once for requests that come together. The other parts use what that check found.
 */
export function checkedPerRequest(
  { paths, configAndVariables, index, currentVariables }: Parts,
  signIn: () => Promise<HomeSignIn>,
  provider?: CredentialProvider,
) {
  let checked: Variables | undefined;
  let folders: string[] | undefined;
  let callerTokens: (string | undefined)[] = [];
  const latest = () => checked ?? currentVariables();
  // Another request may find a changed file while this one runs, so each keeps the version that it first used.
  const byRequest = new WeakMap<object, Variables>();

  /** Tools never get the callers' tokens, the database's URL or the secret key. */
  const forTools = (variables: Variables, name: string) =>
    [DATABASE_URL, SECRET_KEY, ...callerTokens].includes(name) ? undefined : variables.get(name);

  const credentials: CredentialProvider = (name, request) => {
    const { requestKey, tool } = request;
    if (name === COOKIES || findManaged(authEntries(tool), name))
      return signIn().then(({ provide }) => provide(name, request));
    if (provider) return provider(name, request);
    const variables = byRequest.get(requestKey) ?? latest();
    byRequest.set(requestKey, variables);
    return forTools(variables, name);
  };
  const catalog: ToolIndex = { ...index, lookup: (name, options) => index.lookup(name, { ...options, folders }) };

  async function settings() {
    const [config, variables] = await configAndVariables();
    const { catalog_folders, callers, policy, selections, repeat_guard, ledger, grading, files } = config;
    checked = variables;
    folders = [paths.catalog, ...catalog_folders];
    callerTokens = Object.values(callers).flatMap(({ token_env, person_token_env }) => [token_env, person_token_env]);
    // Each of these may be a link to somewhere else.
    const excluded = [...Object.values(paths), ...catalog_folders];
    const found = {
      files: { ...files, excluded },
      policy,
      selections,
      repeat_guard,
      ledger,
      grading: { max_age_days: grading.max_age_days },
    };
    return found satisfies Record<keyof Settings, unknown>;
  }

  const advice = { cli: true, ...(!provider && { credentials: "in the environment or in .env in the Toolrail home" }) };
  return {
    forGateway: { settings: shareRuns(settings), credentials, catalog, advice },
    forExecutors: { credentials: (name: string) => forTools(latest(), name), variables: () => latest().withProxies() },
  };
}
