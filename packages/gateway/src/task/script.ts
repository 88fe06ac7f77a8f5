import { failure } from "@toolrail/error-shape";
import type { Written } from "@toolrail/idempotency";
import { type Args, type Reply, toPlainJson } from "@toolrail/schema-core";
import type { Task } from "@toolrail/schema-core/calls";
import type { Catalog } from "@toolrail/schema-core/catalog";
import { combinedSenderHash } from "../credentials.ts";
import { applyRules } from "../guards/rules.ts";
import { admitInner } from "../pipeline/admit.ts";
import { orThrow } from "../pipeline/execute.ts";
import type { Pipeline, Plan, RequestContext } from "../pipeline/types.ts";
import { needsConfirmation, withTaskGrants } from "../policy.ts";
import type { Success } from "../types.ts";

/** Plans a tool that a schema file defines by a script. It runs as `run` would, with its arguments in `args`. */
export async function planScript(
  callerContext: RequestContext,
  task: Task,
  args: Args,
  { key, isRead }: { key: string | undefined; isRead: boolean },
): Promise<Plan> {
  // Waiting for a second sandbox while holding one could block for ever.
  if (callerContext.approve)
    orThrow(failure("TOOL_DISABLED", `${task.name} is a script, and cannot be part of a run`, "Call it by itself."));
  const { script, uses, is_destructive } = task.binding;
  const granted = withTaskGrants(callerContext, task.name);
  const tools = await Promise.all(uses.map(async (name) => orThrow(await admitInner(granted, name, isRead)).tool));
  // If the tool itself needs a person, they are shown its writes, which then take one approval between them.
  const isMatched = (await applyRules(granted, task, args)).warnings.length > 0;
  const needsPerson =
    !isRead && (isMatched || needsConfirmation(granted.policies, is_destructive ? task : { ...task, effect: "write" }));
  const context: RequestContext = {
    ...granted,
    policies: [...granted.policies, ...(needsPerson ? [{ confirm: ["write"] }] : [])],
    catalog: withInnerTools(granted.catalog, uses),
    task: task.name,
  };
  // This stays on the script's first line, so that an error's line is the author's own.
  const code = `const args = ${JSON.stringify(toPlainJson(args))}; ${script}`;
  const run = (dry_run?: true) =>
    context.runScript(context, { code, idempotency_key: key, dry_run }, (pipeline) => confine(pipeline, task));
  const base = { context, preview: async () => orThrow(await run(true)).data };

  if (isRead)
    return {
      ...base,
      approval: { tools: [task], question: { calls: [{ tool: task.name, args }] } },
      tool: task,
      cacheKey: async () => [args, await combinedSenderHash(context, tools)],
      read: async () => toReply(orThrow(await run())),
    };
  return {
    ...base,
    tools,
    async write(_ledger, authorize) {
      await authorize?.();
      const result = await run();
      if (!result.ok) return result;
      const { logs: _, warnings: __, ...fields } = result;
      return { ...fields, data: toReply(result) } as Written<Reply>;
    },
  };
}

const toReply = ({ data, warnings }: Success): Reply => ({ ok: true, status: 200, data, warnings });

/** A view of `catalog` that offers `names` even if they are excluded, or outside the caller's selection. */
function withInnerTools(catalog: Catalog, names: string[]): Catalog {
  return {
    ...catalog,
    lookup: (name, options) => catalog.lookup(name, names.includes(name) ? { isInner: true } : options),
  };
}

/** The script's pipeline: it reaches only the tools in `uses`, and its run is recorded under the tool's own name. */
function confine(pipeline: Pipeline, { name, binding }: Task): Pipeline {
  const refuse = (tool: string) =>
    failure("TOOL_DISABLED", `${tool.slice(0, 200)} is not in the uses of ${name}`, "Ask a person to fix its entry.", {
      valid_options: binding.uses,
    });
  return {
    ...pipeline,
    run: async (request, options) =>
      binding.uses.includes(request.tool) ? pipeline.run(request, options) : refuse(request.tool),
    session: (request, work) => pipeline.session({ ...request, tool: name }, work),
    // The call's own presentation applies `select` first.
    present: async (result) => result,
  };
}
