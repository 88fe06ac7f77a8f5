import { toFailure } from "@toolrail/error-shape";
import type { Credentials } from "@toolrail/schema-core";
import { type HttpRelay, isTransportHeader, type Relayed, type WrittenRequest } from "@toolrail/schema-core/http";
import { readCredentials, readPlaceholders } from "./auth/credentials.ts";
import { toOutcome } from "./reply/outcome.ts";
import { COMMON_HEADERS, type HttpRequest } from "./request/build.ts";
import { startDeadline } from "./transport/deadline.ts";
import type { Transport, TransportResponse } from "./transport/send.ts";

// These headers could make an API echo a credential in pieces, or in an encoding that the masker cannot match.
const EVADES_MASKING = /^(range|accept-charset)$/i;

export function createRelay(transport: Transport, ownCredentials: Credentials): HttpRelay["relay"] {
  return async (written, { signal, noRetry, caller, credentials = ownCredentials } = {}) => {
    const deadline = startDeadline(written.timeout_seconds, signal);
    let response: TransportResponse | undefined;
    try {
      const resolved = [
        ...readCredentials(written.auth, credentials),
        ...readPlaceholders(written.placeholders, credentials),
      ];
      const purpose = written.is_write ? "write" : "read";
      const options = { credentials: resolved, tls: written.tls, deadline, noRetry, caller, isSameOriginOnly: true };
      response = await transport.send(toRequest(written), { ...options, purpose });
      const names = resolved.flatMap(({ variables }) => variables);
      return { outcome: toOutcome(response, written.is_write, names), raw: rawReply(response) };
    } catch (thrown) {
      return { outcome: { ...toFailure(thrown), delivery: response ? "unknown" : "not_sent" } };
    } finally {
      deadline.end();
    }
  };
}

function toRequest({ method, url, headers, body }: WrittenRequest): HttpRequest {
  const allowed = Object.entries(headers)
    .filter(([name]) => !isTransportHeader(name) && !EVADES_MASKING.test(name))
    .map(([name, value]) => [name.toLowerCase(), value]);
  return {
    method,
    url: new URL(url),
    headers: { ...COMMON_HEADERS, ...Object.fromEntries(allowed) },
    ...(body !== undefined && { body: Buffer.from(body) }),
  };
}

function rawReply({ status, headers, body, error, masker }: TransportResponse): Relayed["raw"] {
  if (error) return undefined;
  return { status, headers: masker.json(headers) as Record<string, string>, body: masker.bytes(body) };
}
