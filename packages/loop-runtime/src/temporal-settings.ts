// These are here so that a home can name them without depending on the adapter.

/** Where Temporal is, and how runs use it. */
export type TemporalSettings = {
  /** `HOST:PORT`. */
  address: string;
  /** `default` unless given. */
  namespace?: string;
  /** `toolrail` by default. */
  task_queue?: string;
  /** By default, `task_queue`. */
  judge_queue?: string;
  /** The name of the git remote through which work passes. `origin` by default. */
  remote?: string;
  /** How long a worker may go without a heartbeat before its step is given to another. The default is 30. */
  lease_seconds?: number;
  /** Sent as a bearer token, and so only over TLS. */
  api_key?: string;
  /** `true`, or the paths of PEM files: an authority to trust, and a client's certificate with its key. */
  tls?: true | { ca?: string; cert?: string; key?: string };
};

/** The options of a Temporal worker. */
export type WorkerOptions = {
  /** By default, `task_queue`. */
  queue?: string;
  /** How many steps it does at once. */
  steps?: number;
  signal?: AbortSignal;
  onReady?(queue: string): void;
};
