import type { Effect, InputSchema } from "../tool.ts";

/** What a source says about an operation. */
export type OperationWords = {
  /** Its own name, in any style: `batchDelete`, `chat.delete`, `destroy-versions`. */
  id: string;
  /** In capitals. Only a POST can turn out to be a read. */
  method?: string;
  /** The lowest effect that it can have, where the source knows better than an HTTP method, as for a GraphQL query or mutation. */
  atLeast?: Effect;
  path?: string;
  summary?: string;
  details?: string;
  input?: InputSchema;
  /** Set when its reply says that something was made or started, as a 201 or 202 does. */
  makesSomething?: boolean;
};
