import type { ToolError } from "@toolrail/error-shape";
import type { Gateway } from "@toolrail/gateway";
import type { Config, Home } from "@toolrail/home";
import type { Access } from "./access/access.ts";
import type { Identity } from "./access/identity.ts";
import type { Log } from "./log.ts";

/** What the guards and every route module are given. */
export type Services = {
  home: Home;
  /** The home's gateway. A shutdown waits for its writes. */
  gateway: Gateway;
  access: Access;
  /** `server` in config.yaml, which is read once, at the start. */
  settings: Config["server"];
  /** Gives the reason why the ledger refuses writes, if it does. It answers within two seconds. */
  checkLedger(): Promise<ToolError | undefined>;
  /** Where clients reach the server: `server.url`, else the address that it listens on. No slash at the end. */
  url: string;
  /** False under `--no-auth`. */
  auth: boolean;
  log: Log;
  /** Aborts when a shutdown begins. */
  stopping: AbortSignal;
  /** Makes a shutdown wait for `work`, for at most `shutdown_seconds`. */
  track<Value>(work: Promise<Value>): Promise<Value>;
  /** Runs `close` once that work has ended, and before the home is closed. */
  onClose(close: () => unknown): void;
};

/** What the HTTP server knows of a client. Requests with no valid token are rate-limited by `address`. */
export type Connection = {
  address?: string;
  /** Reads the request's body straight from the connection, which costs far less than a web stream. */
  readText?(): Promise<string>;
};

/** Any request. It has an identity if it came with a good token. */
export type Open = { Bindings: Connection; Variables: { identity: Identity | undefined } };

/** A request that has passed `requireRole`. */
export type Authenticated = { Bindings: Connection; Variables: { identity: Identity } };
