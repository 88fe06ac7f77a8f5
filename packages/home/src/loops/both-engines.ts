import { toFailure } from "@toolrail/error-shape";
import type { LoopEngine, Loops } from "@toolrail/loop-runtime";

/**
 * Starts runs on Temporal, and still reaches the runs and schedules on this machine. Closing it closes only the
 * connection to Temporal.
 */
export function bothEngines(temporal: LoopEngine, local: Loops): LoopEngine {
  const engineOf = (id: string): LoopEngine => (local.has(id) ? local : temporal);
  return {
    start: (loop, options) =>
      temporal.start(loop, options).catch((error) => {
        // Temporal passes work on as commits, and a webhook or an A2A caller has no other engine to choose.
        if (options?.trigger && toFailure(error).error.code === "NOT_A_REPOSITORY") return local.start(loop, options);
        throw error;
      }),
    resume: (id, options) => engineOf(id).resume(id, options),
    approve: (id, options) => engineOf(id).approve(id, options),
    message: (id, text) => engineOf(id).message(id, text),
    stop: (id) => engineOf(id).stop(id),
    show: (id) => engineOf(id).show(id),
    follow: (id, signal) => engineOf(id).follow(id, signal),
    output: (id, offset) => engineOf(id).output(id, offset),
    diff: (id) => engineOf(id).diff(id),
    remove: (id) => engineOf(id).remove(id),
    async list(limit = 20, options) {
      const runs = [...(await temporal.list(limit, options)), ...local.list(limit, options)];
      return runs.sort((one, other) => other.started_at.localeCompare(one.started_at)).slice(0, limit);
    },
    schedule: temporal.schedule,
    schedules: async () => [...(await temporal.schedules()), ...(await local.schedules())],
    async unschedule(idOrName) {
      const isLocal = (await local.schedules()).some(({ id, name }) => [id, name].includes(idOrName));
      return (isLocal ? local : temporal).unschedule(idOrName);
    },
    close: temporal.close,
  };
}
