import type { Context, Gateway, Result, UndoRequest } from "@toolrail/gateway";
import { interruption, usageError } from "@toolrail/terminal";
import type { Command } from "commander";
import { readArguments, readBatch, readScript } from "../input.ts";
import { confirmWith } from "../person.ts";
import { replyView, undoCommand, undoneView } from "../views/reply.ts";
import { withHome } from "../with-home.ts";

type WriteOptions = { yes?: boolean; caller?: string; selection?: string };
type BatchOptions = WriteOptions & { key?: string; dryRun?: boolean };
type CallOptions = BatchOptions & { next?: string; select?: string; unchecked?: boolean; save?: string; wait?: number };

export function addCallCommands(program: Command): void {
  const writing = (name: string) =>
    program
      .command(name)
      .option("--yes", "confirm what needs a person")
      .option("--selection <name>", "use only the tools of this selection")
      .option("--caller <name>", "act as this caller, not local");
  const keyed = (name: string) =>
    writing(name)
      .option("--key <key>", "an idempotency key: a retry with it writes nothing")
      .option("--dry-run", "show what would be sent");

  keyed("call")
    .description("call a tool")
    .argument("[tool]", "its name, as search gives it")
    .argument("[json]", "the arguments as a JSON object, or - to read them from standard input")
    .option("--select <jmespath>", "keep only this part of the reply")
    .option("--unchecked", "skip the document's checks, and send undeclared arguments too")
    .option("--save <file>", "write the reply to this file")
    .option("--wait <seconds>", "poll an accepted job until it ends", Number)
    .option("--next <token>", "get the next part of an earlier result")
    .action(call);

  keyed("batch")
    .description("make many calls, all or none")
    .argument("<file>", "JSON or YAML with ops, or - for standard input")
    .action(async (file: string, options: BatchOptions) => {
      const { batch, warnings } = await readBatch(file);
      await withHome(async ({ gateway }) => {
        const result = await gateway.batch({ ...batch, ...keyFields(options) }, contextFor(options));
        const all = [...warnings, ...((result.ok && result.warnings) || [])];
        return all.length > 0 ? { ...result, warnings: all } : result;
      }, replyView(options.caller));
    });

  keyed("run")
    .description("run a script of many calls, as one write")
    .argument("<file>", "JavaScript that uses call and items, or - for standard input")
    .option("--atomic", "roll its writes back if it fails")
    .action(async (file: string, { atomic, ...options }: BatchOptions & { atomic?: boolean }) => {
      const request = { code: await readScript(file), atomic, ...keyFields(options) };
      await withHome(({ gateway }) => gateway.run(request, contextFor(options)), replyView(options.caller));
    });

  writing("undo")
    .description("undo a write or a batch")
    .argument("[write_id]", "from the write's result, or from history")
    .option("--since <when>", "undo every write from this write_id, time or age (10m) on")
    .option("--partial", "undo what can be undone, and list the rest")
    .action((write_id: string | undefined, { since, partial, ...options }: WriteOptions & UndoRequest) =>
      withHome(({ gateway }) => undo(gateway, { write_id, since, partial }, contextFor(options)), undoneView),
    );
}

async function call(tool: string | undefined, json: string | undefined, options: CallOptions): Promise<void> {
  const { next, select, unchecked, save: save_to, wait: wait_seconds } = options;
  if (next !== undefined) {
    if (tool || select || save_to || options.dryRun)
      throw usageError("--next takes no tool, --select, --save or --dry-run: the token remembers its call");
    return withHome(({ gateway }) => gateway.next(next, contextFor(options)), replyView(options.caller));
  }
  if (tool === undefined) throw usageError("A tool's name, or --next, is required", "Find one with toolrail search.");
  const args = await readArguments(json);
  return withHome(
    ({ gateway }) =>
      gateway.call(
        { tool, args, select, unchecked, save_to, wait_seconds, ...keyFields(options) },
        contextFor(options),
      ),
    replyView(options.caller),
  );
}

/**
 * Undoes a write. If it belongs to another caller, the error names that caller: the gateway hides this from models, but
 * a person can see it in the history anyway.
 */
async function undo(gateway: Gateway, request: UndoRequest, context: Context): Promise<Result> {
  const { write_id } = request;
  const result = await gateway.undo(request, context);
  if (result.ok || write_id === undefined || result.error.code !== "UNKNOWN_WRITE") return result;
  const found = await gateway.operator.find({ write_id });
  const owner = found.ok ? found.data?.caller : undefined;
  if (owner === undefined || owner === (context.caller ?? "local")) return result;
  const message = `Write ${write_id} was made by the caller ${owner}`;
  return {
    ok: false,
    error: { ...result.error, message, next_step: `Undo it as that caller: ${undoCommand(write_id, owner)}` },
  };
}

function keyFields({ key, dryRun }: BatchOptions) {
  return { ...(key !== undefined && { idempotency_key: key }), ...(dryRun && { dry_run: true }) };
}

function contextFor({ caller, selection, yes }: WriteOptions): Context {
  // A person who runs a command twice wants two writes, and one who presses Ctrl+C wants it to stop at once.
  const signal = interruption();
  return {
    caller,
    selection,
    signal,
    forceSignal: signal,
    allowDuplicates: true,
    allowAnyFile: true,
    confirm: confirmWith(yes),
  };
}
