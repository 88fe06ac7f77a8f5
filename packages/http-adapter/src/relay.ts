import { toFailure } from "@toolrail/error-shape";
import type { Credentials } from "@toolrail/schema-core";
import { type HttpRelay, isTransportHeader, type Relayed, type WrittenRequest } from "@toolrail/schema-core/http";
import { readCredentials, readPlaceholders } from "./auth/credentials.ts";
import { toOutcome } from "./reply/outcome.ts";
import { COMMON_HEADERS, type HttpRequest } from "./request/build.ts";
import { startDeadline } from "./transport/deadline.ts";
import { MAX_BODY_BYTES } from "./transport/exchange.ts";
import type { Sent, Transport } from "./transport/send.ts";

// With these, a credential that an API repeats could come back in pieces, or in bytes that masking does not know.
const EVADES_MASKING = /^(range|accept-charset)$/i;

export function createRelay(transport: Transport, credentials: Credentials): HttpRelay["relay"] {
  return async (written, { signal, noRetry } = {}) => {
    const deadline = startDeadline(written.timeout_seconds, signal);
    let sent: Sent | undefined;
    try {
      const found = [
        ...readCredentials(written.auth, credentials),
        ...readPlaceholders(written.placeholders, credentials),
      ];
      const errand = {
        request: toRequest(written),
        credentials: found,
        tls: written.tls,
        deadline,
        mostBytes: MAX_BODY_BYTES,
      };
      sent = await transport.send({
        ...errand,
        purpose: written.is_write ? "write" : "read",
        isConfined: true,
        noRetry,
      });
      const names = found.flatMap(({ variables }) => variables);
      return { outcome: toOutcome(sent, written.is_write, names), raw: rawReply(sent) };
    } catch (thrown) {
      return { outcome: { ...toFailure(thrown), delivery: sent ? "unknown" : "not_sent" } };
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

function rawReply({ status, headers, body, fault, masker }: Sent): Relayed["raw"] {
  if (fault) return undefined;
  return { status, headers: masker.json(headers) as Record<string, string>, body: masker.bytes(body) };
}
