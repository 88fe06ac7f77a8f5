import { join } from "node:path";

/** The path of a PEM file for tests. The authority `ca` signed the others, and `server` is for loopback. */
export function certificate(name: "ca" | "server" | "server-key" | "client" | "client-key"): string {
  return join(import.meta.dirname, "../certificates", `${name}.pem`);
}
