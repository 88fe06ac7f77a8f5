import { readFileSync } from "node:fs";
import type { TLSConfig } from "@temporalio/client";
import { checkOptions, type OptionRules, ToolrailError } from "@toolrail/error-shape";
import type { TemporalSettings } from "@toolrail/loop-runtime/engine";

export type Settings = ReturnType<typeof withDefaults>;

const SETTINGS: OptionRules<TemporalSettings> = {
  address: "string",
  namespace: "string",
  task_queue: "string",
  judge_queue: "string",
  remote: "string",
  lease_seconds: "number",
  api_key: "string",
  tls: (given, path) =>
    checkOptions(given, given === true ? "any" : { ca: "string", cert: "string", key: "string" }, path),
};

export function withDefaults(given: TemporalSettings) {
  checkOptions(given, SETTINGS, "settings");
  const { namespace = "default", task_queue = "toolrail", remote = "origin", lease_seconds = 30 } = given;
  return { ...given, namespace, task_queue, judge_queue: given.judge_queue ?? task_queue, remote, lease_seconds };
}

/**
 * Returns the connection options for both the client and the worker. Each turns TLS on by itself when there is an API
 * key.
 */
export function connectionOptions({ address, api_key, tls }: TemporalSettings) {
  // gRPC's own refusal of such a header would quote it.
  if (api_key !== undefined && !/^[!-~]+$/.test(api_key)) {
    const message = "The API key for Temporal is empty, or holds a space or a character that a header cannot";
    throw new ToolrailError("INVALID_CREDENTIAL", message, "Ask a person to set it again.");
  }
  return { address, apiKey: api_key, tls: tls && loadTls(tls === true ? {} : tls) };
}

function loadTls({ ca, cert, key }: { ca?: string; cert?: string; key?: string }): TLSConfig {
  if (!cert !== !key) throw invalidTls("needs both cert and key, or neither");
  return {
    serverRootCACertificate: ca ? readPem(ca) : undefined,
    clientCertPair: cert && key ? { crt: readPem(cert), key: readPem(key) } : undefined,
  };
}

function readPem(file: string): Buffer {
  try {
    return readFileSync(file);
  } catch (error) {
    throw invalidTls(`names ${file}, which cannot be read (${(error as NodeJS.ErrnoException).code})`);
  }
}

const invalidTls = (problem: string) => new ToolrailError("INVALID_CONFIG", `temporal.tls ${problem}`, "Correct it.");
