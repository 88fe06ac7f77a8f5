import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import {
  type Args,
  createMasker,
  type ExecuteOptions,
  type Executor,
  type Outcome,
  type Tool,
  toPlainJson,
} from "@toolrail/schema-core";
import { checkReply, pinnedSecrets } from "@toolrail/schema-core/calls";
import { type McpBinding, secretsOf } from "./binding.ts";
import { abortable, type McpAccess } from "./connection.ts";
import { type Attempt, isSessionExpired, toFailed } from "./errors.ts";
import { parameterHeaders } from "./parameter-headers.ts";
import { createPool, type Lease } from "./pool.ts";
import { toOutcome } from "./reply.ts";
import { toToolResult } from "./resources.ts";

const OPTIONS: OptionRules<McpAccess> = { credentials: "function", env: "function" };

/**
 * Creates an executor for tools with an `mcp` binding. It starts a server at its first call, and `close` ends them all.
 *
 * @example
 * const gateway = createGateway({ catalog, executors: { mcp: createMcpExecutor() } });
 */
export function createMcpExecutor(options: Partial<McpAccess> = {}): Executor<McpBinding> & { close(): Promise<void> } {
  checkOptions(options, OPTIONS, "options");
  const pool = createPool();

  async function run(
    tool: Tool<McpBinding>,
    args: Args,
    access: McpAccess & Pick<ExecuteOptions, "account" | "onProgress">,
    signal: AbortSignal,
    isRetry = false,
  ): Promise<Outcome> {
    const { binding } = tool;
    const attempt: Attempt = { settings: binding, signal, isSent: false, isWrite: tool.effect !== "read" };
    const secrets = [...pinnedSecrets(tool, access.credentials)];
    let lease: Lease | undefined;
    const masker = () => createMasker([...secrets, ...(lease?.connection.secrets ?? [])]);
    try {
      signal.throwIfAborted();
      secrets.push(...secretsOf(binding, access.credentials));
      lease = pool.lease(binding, access, access.account);
      attempt.connection = lease.connection;
      await abortable(signal, lease.connection.ready);
      signal.throwIfAborted();
      attempt.isSent = true;
      const { method, params } = toRequest(binding, args);
      const { onProgress } = access;
      const result = await lease.connection.request(method, params, signal, {
        headers: parameterHeaders(tool.input, args),
        onprogress:
          onProgress &&
          (({ progress, total, message }) =>
            onProgress({ done: progress, total, message: message && masker().text(message) })),
      });
      return checkReply(
        tool,
        args,
        toOutcome(binding.request ? toToolResult(result) : result, attempt.isWrite, masker()),
      );
    } catch (thrown) {
      // The server rejected the request without reading it, so it is safe to send again.
      const isSessionGone = attempt.isSent && lease?.connection.hasSession() && isSessionExpired(thrown);
      if (isSessionGone) lease?.retire();
      return isSessionGone && !isRetry ? run(tool, args, access, signal, true) : toFailed(thrown, attempt, masker());
    } finally {
      lease?.release();
    }
  }

  return {
    async execute(
      tool,
      args,
      { signal, account, onProgress, credentials = options.credentials ?? (() => undefined) } = {},
    ) {
      // The timer keeps the process alive, which AbortSignal.timeout would not.
      const deadline = new AbortController();
      const timer = setTimeout(
        () => deadline.abort(new DOMException("", "TimeoutError")),
        tool.binding.timeout_seconds * 1000,
      );
      const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
      return run(tool, args, { ...options, credentials, account, onProgress }, either).finally(() =>
        clearTimeout(timer),
      );
    },
    preview: async ({ binding }, args) => {
      const { method, params } = toRequest(binding, args);
      return { ok: true, request: { method, url: binding.base_url, body: toPlainJson(params) } };
    },
    close: pool.close,
  };
}

function toRequest({ request, tool }: McpBinding, args: Args) {
  return request
    ? { method: request, params: args }
    : { method: "tools/call", params: { name: tool, arguments: args } };
}
