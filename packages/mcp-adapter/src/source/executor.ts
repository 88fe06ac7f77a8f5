import { checkOptions, type OptionRules } from "@toolrail/error-shape";
import { type Args, createMasker, type Executor, type Outcome, type Tool, toPlainJson } from "@toolrail/schema-core";
import { checkReply, pinnedSecrets } from "@toolrail/schema-core/calls";
import { type McpBinding, secretsOf } from "./binding.ts";
import { abortable, type McpAccess } from "./connection.ts";
import { type Attempt, isSessionExpired, toFailed } from "./errors.ts";
import { createPool, type Lease } from "./pool.ts";
import { toOutcome } from "./reply.ts";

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
    access: McpAccess & { account?: string },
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
      const result = await lease.connection.request("tools/call", { name: binding.tool, arguments: args }, signal);
      return checkReply(tool, args, toOutcome(result, attempt.isWrite, masker()));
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
    async execute(tool, args, { signal, account, credentials = options.credentials ?? (() => undefined) } = {}) {
      // The timer keeps the process alive, which AbortSignal.timeout would not.
      const deadline = new AbortController();
      const timer = setTimeout(
        () => deadline.abort(new DOMException("", "TimeoutError")),
        tool.binding.timeout_seconds * 1000,
      );
      const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal;
      return run(tool, args, { ...options, credentials, account }, either).finally(() => clearTimeout(timer));
    },
    preview: async ({ binding }, args) => ({
      ok: true,
      request: {
        method: "tools/call",
        url: binding.base_url,
        body: { name: binding.tool, arguments: toPlainJson(args) },
      },
    }),
    close: pool.close,
  };
}
