import { type Command, InvalidArgumentError } from "commander";

const DEFAULT_PORT = 8750;

function portNumber(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) < 65536) return Number(text);
  throw new InvalidArgumentError("It must be a whole number up to 65535.");
}

/** Makes `command` the one that starts the server, none of whose code is loaded until it runs. */
export function defineServeCommand(command: Command): void {
  command
    .description("serve the catalog to a team's agents over HTTP")
    .option("--port <number>", "the port to listen on; 0 takes a free one", portNumber, DEFAULT_PORT)
    .option("--host <address>", "the address to listen on", "127.0.0.1")
    .option("--no-auth", "take a request with no token for the caller local; on loopback only")
    .action(async (options) => (await import("./run.ts")).runServer(options));
}
