/** Why a request got no complete response. */
export type TransportError = {
  code: "UPSTREAM_ERROR" | "TIMEOUT" | "CANCELLED" | "REPLY_TOO_LARGE" | "RATE_LIMITED";
  message: string;
  nextStep: string;
  /** Whether a retry may succeed. */
  isTransient?: boolean;
  /** Whether the error proves that the API never saw the request, even though it was written to the connection. */
  wasNotDelivered?: boolean;
};

const RETRY_LATER = "Wait a little, then call again.";
const CHECK_ADDRESS = "Call again later, or ask a person to check the API's address and any proxy.";

export const CANCELLED: TransportError = {
  code: "CANCELLED",
  message: "The call was cancelled",
  nextStep: "Call again if it is still wanted.",
};

export function timedOut(seconds: number): TransportError {
  return {
    code: "TIMEOUT",
    message: `The API did not finish answering within ${seconds} s`,
    nextStep: "Call again and ask for less, or ask a person to raise timeout_seconds.",
  };
}

export function tooLarge(what: string): TransportError {
  return {
    code: "REPLY_TOO_LARGE",
    message: `The reply ${what}`,
    nextStep: "Ask the API for less, with a filter or a smaller page, or save the reply to a file with save_to.",
  };
}

export function bodyTooLarge(maxBytes: number): TransportError {
  return tooLarge(`is larger than ${maxBytes / 2 ** 20} MB`);
}

/** Known causes, matched against an error's code and message. The first match is used. */
const CAUSES: (Partial<TransportError> & { matches: RegExp; cause: string; nextStep: string })[] = [
  { matches: /^UND_ERR_(DESTROYED|CLOSED)/, cause: "the executor was closed", ...CANCELLED },
  {
    matches: /^ERR_FILE_CHANGED/,
    cause: "a file changed while it was being sent, so its end was held back",
    nextStep: "Call again when nothing is writing to the file.",
    wasNotDelivered: true,
  },
  { matches: /^ENOTFOUND/, cause: "the host name was not found", nextStep: CHECK_ADDRESS },
  { matches: /^EAI_/, cause: "the host name could not be looked up", nextStep: CHECK_ADDRESS, isTransient: true },
  { matches: /^ECONNREFUSED/, cause: "the connection was refused", nextStep: CHECK_ADDRESS, isTransient: true },
  { matches: /^E(HOST|NET)UNREACH/, cause: "the host cannot be reached", nextStep: CHECK_ADDRESS, isTransient: true },
  {
    matches: /^(UND_ERR_CONNECT_TIMEOUT|ETIMEDOUT)/,
    code: "TIMEOUT",
    cause: "the connection timed out",
    nextStep: CHECK_ADDRESS,
    isTransient: true,
  },
  {
    matches: /^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH)/,
    cause: "the connection was cut",
    nextStep: RETRY_LATER,
    isTransient: true,
  },
  {
    matches: /^\w*(SELF_SIGNED|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_UNTRUSTED|CERT_SIGNATURE)/,
    cause: "its certificate is not trusted",
    nextStep: "Ask a person to name the service's CA file with tls.ca in the schema file, or --ca when adding it.",
  },
  {
    matches: /^ERR_SSL_\w*ALERT_(CERTIFICATE_REQUIRED|BAD_CERTIFICATE|UNKNOWN_CA)/,
    cause: "it wants a client certificate that it trusts",
    nextStep: "Ask a person to set tls.cert and tls.key in the schema file.",
    wasNotDelivered: true,
  },
  {
    matches: /^(CERT_|ERR_TLS_CERT)/,
    cause: "its certificate has expired or is for another host",
    nextStep: "Ask a person to check the API's address and its certificate.",
  },
  {
    matches: /^ERR_SSL_/,
    cause: "TLS failed",
    nextStep: "Ask a person to check that the API speaks https at this address, and its tls settings.",
  },
  {
    matches: /^UND_ERR_(PRX|ABORTED Proxy|INVALID_ARG Proxy)/,
    cause: "the proxy would not pass it on",
    nextStep: "Ask a person to check HTTP_PROXY, HTTPS_PROXY and NO_PROXY.",
    wasNotDelivered: true,
  },
  {
    matches: /^UND_ERR_(INVALID_ARG|NOT_SUPPORTED)/,
    cause: "one of its headers cannot be sent",
    nextStep: "Ask a person to check the headers in the schema file.",
  },
  {
    matches: /^(HPE_|UND_ERR_HEADERS)|HTTP\/1.1 protocol/,
    cause: "its answer is not valid HTTP",
    nextStep: CHECK_ADDRESS,
  },
];

const OTHER_CAUSE = { cause: "the network failed", nextStep: RETRY_LATER, isTransient: true };

/** Describes a network error in plain words. The original message is left out, since it can quote the request. */
export function toTransportError(error: Error, { host }: URL): TransportError {
  const { code = error.name } = error as NodeJS.ErrnoException;
  const known = CAUSES.find(({ matches }) => matches.test(`${code} ${error.message}`)) ?? OTHER_CAUSE;
  return { code: "UPSTREAM_ERROR", ...known, message: `The request to ${host} failed: ${known.cause} (${code})` };
}
