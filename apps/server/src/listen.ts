import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { ToolrailError } from "@toolrail/error-shape";

/** Starts listening, and gives the URL at which this machine reaches the server. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  // Longer than the 60 s that proxies keep an idle connection, so that none is closed as a request goes out on it.
  server.keepAliveTimeout = 65_000;
  await once(server.listen(port, host), "listening").catch(({ code }: NodeJS.ErrnoException) => {
    const cause = code === "EADDRINUSE" ? "it is in use" : code;
    const message = `Cannot listen on port ${port} of ${host}: ${cause}`;
    throw new ToolrailError("CANNOT_LISTEN", message, "Give another --port or --host.");
  });
  const name = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  return new URL(`http://${isIPv6(name) ? `[${name}]` : name}:${(server.address() as AddressInfo).port}`).origin;
}
