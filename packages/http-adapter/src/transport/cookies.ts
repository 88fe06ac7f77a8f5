import type { CookieJar } from "@toolrail/schema-core";
import type { HttpRequest } from "../request/build.ts";
import type { Exchange } from "./types.ts";

/** Repeated headers are joined with commas, and a comma in an Expires date is never followed by a name and `=`. */
const BETWEEN_COOKIES = /, (?=[^\s;,=]+=)/;

/** Sends and keeps a caller's cookies through the hops of one request. `secrets` are the values to mask. */
export type CookieSession = {
  secrets: string[];
  send(request: HttpRequest, sendOnce: (request: HttpRequest) => Promise<Exchange>): Promise<Exchange>;
};

export function createCookieSession(jar: CookieJar): CookieSession {
  const secrets: string[] = [];
  return {
    secrets,
    async send(request, sendOnce) {
      const { url, headers } = request;
      const cookies = await jar.read(url.href);
      secrets.push(...cookies.filter(({ isSecret }) => isSecret).map(({ value }) => value));
      // A cookie that the request already has, as an argument or a credential, comes first.
      const own = headers.cookie?.split(/;\s*/) ?? [];
      const kept = cookies.filter(({ name }) => !own.some((cookie) => cookie.startsWith(`${name}=`)));
      const cookie = [...own, ...kept.map(({ name, value }) => `${name}=${value}`)].join("; ");
      const response = await sendOnce(cookie ? { ...request, headers: { ...headers, cookie } } : request);
      const given = response.headers["set-cookie"]?.split(BETWEEN_COOKIES);
      if (!given) return response;
      secrets.push(...jar.findSecrets(given));
      // The request has been carried out, so a jar that fails must not make it look unsent.
      await jar.write(url.href, given).catch(() => {});
      return response;
    },
  };
}
