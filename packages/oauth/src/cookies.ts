import type { CookieJar } from "@toolrail/schema-core";
import type { Cipher } from "@toolrail/schema-core/secrets";
import { Cookie, CookieJar as Jar } from "tough-cookie";
import type { ConnectionStore } from "./store.ts";

const MAX_COOKIES = 100;

// Masking every cookie would also hide a language or a user's id wherever a reply has it.
const MIN_SECRET_LENGTH = 8;
const SESSION_NAME = /sess|sid|token|auth|jwt/i;

const isSecret = ({ key, value, httpOnly }: Cookie) =>
  value.length >= MIN_SECRET_LENGTH && (httpOnly || SESSION_NAME.test(key));

/** Whose cookies, at which API. */
export type CookieSession = { namespace: string; caller: string };

type Saved = { account: string; jar: Parameters<typeof Jar.deserializeSync>[0] };

export const cookiesId = ({ namespace, caller }: CookieSession) => JSON.stringify([namespace, caller, "cookies"]);

/** One caller's cookies, encrypted. Those that were set under another `account` are ignored, and then replaced. */
export function openCookieJar(
  store: ConnectionStore,
  cipher: Cipher,
  session: CookieSession,
  account: string,
): CookieJar {
  const id = cookiesId(session);
  function toJar(record: string | undefined): Jar {
    const saved = record === undefined ? undefined : cipher.decrypt<Saved>(record, `connection:${id}`);
    return saved?.account === account ? Jar.deserializeSync(saved.jar) : new Jar();
  }

  return {
    async read(url) {
      const cookies = await toJar(await store.get(id)).getCookies(url);
      return cookies.map((cookie) => ({ name: cookie.key, value: cookie.value, isSecret: isSecret(cookie) }));
    },
    findSecrets: (headers) =>
      headers
        .flatMap((header) => Cookie.parse(header) ?? [])
        .filter(isSecret)
        .map(({ value }) => value),
    async write(url, headers) {
      for (;;) {
        const record = await store.get(id);
        const jar = toJar(record);
        for (const header of headers) await jar.setCookie(header, url, { ignoreError: true });
        const all = await jar.serialize();
        const saved: Saved = { account, jar: { ...all, cookies: all.cookies.slice(-MAX_COOKIES) } };
        const next = cipher.encrypt(saved, `connection:${id}`);
        if (await store.swap(id, record, next)) return;
      }
    },
  };
}
