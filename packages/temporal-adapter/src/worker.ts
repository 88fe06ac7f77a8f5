import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleWorkflowCode, DefaultLogger, NativeConnection, Runtime, Worker } from "@temporalio/worker";
import type { Host } from "@toolrail/loop-runtime";
import { checkHost, type TemporalSettings, type WorkerOptions } from "@toolrail/loop-runtime/engine";
import { connect, unavailable } from "./connection.ts";
import { perform } from "./perform.ts";
import type { Activities } from "./protocol.ts";
import { startScheduled } from "./schedule.ts";
import { connectionOptions, withDefaults } from "./settings.ts";

const extension = extname(import.meta.url);
let isInstalled = false;

export async function serveQueue(host: Host, given: TemporalSettings, options: WorkerOptions): Promise<void> {
  checkHost(host);
  const settings = withDefaults(given);
  const { namespace, task_queue, judge_queue } = settings;
  const { queue = task_queue, steps = 4, signal, onReady } = options;
  const logger = new DefaultLogger("ERROR");
  // The caller's `signal` stops the worker, so the SDK must not handle process signals.
  if (!isInstalled) Runtime.install({ logger, shutdownSignals: [] });
  isInstalled = true;

  const client = await connect(settings);
  let connection: NativeConnection | undefined;
  const activities: Activities = {
    perform: (job) => perform(client, host, job),
    startScheduled: (tick) => startScheduled({ client, host }, tick),
  };
  try {
    connection = await NativeConnection.connect(connectionOptions(settings)).catch((error) => {
      throw unavailable(settings, error);
    });
    const onlyJudges = queue === judge_queue && queue !== task_queue;
    const worker = await Worker.create({
      connection,
      namespace,
      taskQueue: queue,
      activities,
      workflowBundle: onlyJudges ? undefined : await bundle(logger),
      maxConcurrentActivityTaskExecutions: steps,
      maxCachedWorkflows: 100,
      // Keep few polls open: each one on a frozen worker takes a task and holds it until the task times out.
      maxConcurrentActivityTaskPolls: 1,
      maxConcurrentWorkflowTaskPolls: 4,
      // How long a run waits for a dead worker that had it in memory.
      stickyQueueScheduleToStartTimeout: "2 seconds",
    });
    await worker.runUntil(async () => {
      onReady?.(queue);
      if (!signal?.aborted) await new Promise((resolve) => signal?.addEventListener("abort", resolve));
    });
  } finally {
    await connection?.close();
    await client.connection.close();
  }
}

/** The workflows as one script, which is how Temporal runs them. */
export function bundle(logger?: DefaultLogger) {
  return bundleWorkflowCode({
    workflowsPath: fileURLToPath(new URL(`./workflows${extension}`, import.meta.url)),
    logger,
    // Run from source, the workflow takes `decide` from source too.
    webpackConfigHook: (config) =>
      extension === ".ts"
        ? { ...config, resolve: { ...config.resolve, conditionNames: ["@toolrail/source", "..."] } }
        : config,
  });
}
