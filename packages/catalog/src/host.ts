import { failure, ToolrailError } from "@toolrail/error-shape";
import { type AdapterHost, parseDocument, readDocument } from "@toolrail/schema-core";
import { isUrl } from "@toolrail/schema-core/files";
import { isManaged, variablesOf } from "@toolrail/schema-core/http";
import type { SourceContext } from "./context.ts";
import { copyPath } from "./files.ts";

/** A location as it may be shown. The query of a URL is left out, because it can hold a token. */
export const withoutQuery = (location: string) => (isUrl(location) ? location.replace(/[?#].*/s, "") : location);

/** Makes the services that an adapter uses to read a source. */
export function createHost({ paths, credentials, loadCredential, variables, progress }: SourceContext): AdapterHost {
  const host: AdapterHost = {
    credentials,
    env: variables,
    progress,
    async fetchText(url, { auth, tls }) {
      if (!URL.canParse(url) || new URL(url).username || new URL(url).password) {
        throw new ToolrailError(
          "INVALID_ARGUMENT",
          "The URL is not valid, or holds a user or password",
          "Give a plain URL, and name a variable with --auth-env.",
        );
      }
      progress(`Fetching ${withoutQuery(url)}`);
      const { fetchDocument } = await import("@toolrail/http-adapter");
      return fetchDocument(url, { auth: auth && [auth], tls, credentials, env: variables() });
    },
    async readDocument(location, access) {
      if (!isUrl(location)) return readDocument(location);
      const { text, url } = await host.fetchText(location, access);
      return parseDocument(text, url);
    },
    async loadCredentials(namespace, auth, url) {
      const loaded = new Map<string | undefined, string>();
      for (const entry of auth.filter(isManaged)) {
        const value = await loadCredential?.(namespace, entry, url);
        if (value === undefined) return undefined;
        loaded.set(variablesOf(entry).at(-1), value);
      }
      return (name) => loaded.get(name) ?? credentials(name);
    },
    async send(tool, args) {
      const { namespace, binding } = tool;
      const credentials = await host.loadCredentials(namespace, binding.auth, binding.base_url);
      if (!credentials) {
        const refusal = failure("LOGIN_REQUIRED", `${namespace} needs a sign-in`, `Run toolrail login ${namespace}.`);
        return { ...refusal, delivery: "not_sent" };
      }
      const http = (await import("@toolrail/http-adapter")).createHttpExecutor({ credentials, env: variables });
      return http.execute(tool, args).finally(() => http.close?.());
    },
    copyPath: (namespace) => copyPath(paths, namespace),
    replaceCopy: async (namespace, text, tools) =>
      (await import("./holds/accepted.ts")).replaceCopy(copyPath(paths, namespace), text, { ...tools, isLive: true }),
  };
  return host;
}
