import { createMasker } from "@toolrail/schema-core";
import type { Host } from "../host.ts";

const MIN_LINE_LENGTH = 8;

/** Loads the host's credentials, and a function that masks them and its other secrets. */
export async function loadSecrets(host: Host) {
  const credentials = (await host.credentials?.()) ?? {};
  const secrets = [...Object.values(credentials).flatMap((value) => value ?? []), ...(host.secrets?.() ?? [])];
  // Live output and diffs break a secret of several lines apart.
  const lines = secrets.flatMap((secret) => secret.split(/\r?\n/)).filter(({ length }) => length >= MIN_LINE_LENGTH);
  return { credentials, mask: createMasker([...secrets, ...lines]).text };
}
