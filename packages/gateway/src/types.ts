import type { Failure } from "@toolrail/error-shape";
import type { Args, Binding, Catalog, Credentials, Executor, Truncated } from "@toolrail/schema-core";
import type { ContinuationStore } from "./stores/continuations.ts";

/** A successful result. */
export type Success<Data = unknown> = {
  ok: true;
  status?: number;
  /** For a call, whatever the API said. Untrusted. */
  data?: Data;
  truncated?: Truncated;
  /** Reads on, whether the rest was cut here or paged by the API. */
  next?: string;
  warnings?: string[];
};

/** What every door returns. */
export type Result<Data = unknown> = Success<Data> | Failure;

/** A call, as a model may write it. */
export type CallRequest = {
  tool: string;
  /** An object, or JSON text of one. */
  args?: unknown;
  /** JMESPath over the reply. */
  select?: string;
};

/** What a person is asked to allow. */
export type Question = { tool: string; args: Args };

/** What the door knows and the model cannot set. */
export type Context = {
  /** Owns the call's continuations. `local` by default. */
  caller?: string;
  signal?: AbortSignal;
  /** Asks a person who is present. */
  confirm?(question: Question): Promise<boolean>;
};

/** One for every call, however it ended. It holds no arguments and no data. */
export type CallEvent = {
  tool: string;
  caller: string;
  ok: boolean;
  code?: string;
  status?: number;
  duration_ms: number;
};

/** What a gateway is made of. */
export type GatewayOptions = {
  catalog: Catalog;
  executors: Partial<Record<Binding["kind"], Executor>>;
  /** Says which variables are set. The process environment by default. */
  credentials?: Credentials;
  /** In memory by default. */
  continuations?: ContinuationStore;
  /** Whatever it throws is ignored. */
  onEvent?(event: CallEvent): void;
};

/** What each step is given: the gateway's parts, and the context of this call. */
export type Scope = Required<Omit<GatewayOptions, "onEvent">> &
  Pick<GatewayOptions, "onEvent"> &
  Context & { caller: string };
