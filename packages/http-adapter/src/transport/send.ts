import { httpFailure } from "@toolrail/error-shape";
import { createMasker, type Masker, type Tls } from "@toolrail/schema-core";
import type { Credential } from "../auth/credentials.ts";
import { createTokens } from "../auth/tokens.ts";
import type { HttpRequest } from "../request/build.ts";
import type { Deadline } from "./deadline.ts";
import { createDispatchers, type Env } from "./dispatchers.ts";
import { type Purpose, type Trip, travel } from "./redirects.ts";

const MAX_TRIES = 3;
const FIRST_WAIT_MILLISECONDS = 200;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

/** A request, and how to send it. */
export type Errand = {
  request: HttpRequest;
  credentials: Credential[];
  purpose: Purpose;
  tls: Tls | undefined;
  deadline: Deadline;
  mostBytes: number;
  isConfined?: boolean;
  noRetry?: boolean;
};

/** The last trip, with a masker for every secret that was used on the way. */
export type Sent = Trip & { masker: Masker };

/** `send` throws only when the request was not sent, or was sent and turned away with a 401. */
export type Transport = { send(errand: Errand): Promise<Sent>; close(): Promise<void> };

export function createTransport(env: () => Env): Transport {
  const dispatchers = createDispatchers(env);
  const tokens = createTokens(dispatchers);

  async function send(errand: Errand): Promise<Sent> {
    const { request, purpose, tls, deadline, mostBytes, isConfined } = errand;
    const line = { dispatcher: dispatchers.get(tls), deadline, mostBytes, isConfined };
    const run = (credentials: Credential[]) => {
      const once = () => travel(request, credentials, purpose, line);
      return purpose === "write" || errand.noRetry ? once() : withRetries(once, deadline);
    };
    const withToken = async (credential: Credential): Promise<Credential> => {
      if (!credential.client || deadline.fault) return credential;
      const value = await tokens(credential.client, tls, deadline, credential.value);
      return { ...credential, value, secrets: [...credential.secrets, value] };
    };

    const usesTokens = errand.credentials.some(({ client }) => client);
    let credentials = usesTokens ? await Promise.all(errand.credentials.map(withToken)) : errand.credentials;
    let trip = await run(credentials);
    // A 401 says that nothing was done, so even a write can go again.
    if (usesTokens && trip.status === 401 && !trip.hasLeft && !trip.sawOther) {
      credentials = await Promise.all(credentials.map(withToken));
      trip = await run(credentials);
    }
    return { ...trip, masker: createMasker(credentials.flatMap(({ secrets }) => secrets)) };
  }

  return { send, close: dispatchers.close };
}

async function withRetries(once: () => Promise<Trip>, deadline: Deadline): Promise<Trip> {
  let wasSent = false;
  for (let tries = 1; ; tries++) {
    const trip = await once();
    wasSent ||= trip.wasSent || trip.redirects > 0;
    const wait = tries < MAX_TRIES ? waitBeforeRetry(trip, tries) : undefined;
    if (wait === undefined || wait >= deadline.millisecondsLeft()) return { ...trip, wasSent };
    await deadline.sleep(wait);
  }
}

function waitBeforeRetry({ status, headers, fault }: Trip, tries: number): number | undefined {
  if (!(status >= 300 ? PASSING_STATUSES.includes(status) : fault?.isPassing)) return undefined;
  const asked = httpFailure({ status, headers, isWrite: false }).error.retry_after_seconds ?? 0;
  const backOff = FIRST_WAIT_MILLISECONDS * 2 ** (tries - 1) * (0.75 + Math.random() / 2);
  return Math.max(asked * 1000, backOff);
}
