import type { Gateway } from "@toolrail/gateway";
import type { Access, Home, Identity, ServerSettings } from "@toolrail/home";
import type { Log } from "./log.ts";

/** What the guards and every route module are given. */
export type Services = {
  home: Home;
  /** The home's. A shutdown waits for its calls. */
  gateway: Gateway;
  access: Access;
  settings: ServerSettings;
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

/** Any request. It has an identity if it came with a good token. */
export type Open = { Variables: { identity: Identity | undefined } };

/** A request that has passed `requireRole`. */
export type Authenticated = { Variables: { identity: Identity } };
