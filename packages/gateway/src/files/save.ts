import { createHash, randomUUID } from "node:crypto";
import { lstat, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { failure, isRecord } from "@toolrail/error-shape";
import {
  createMasker,
  MASK,
  type Masker,
  type Outcome,
  type Reply,
  stringifyJson,
  type Tool,
} from "@toolrail/schema-core";
import { pinnedSecrets, withWarning } from "@toolrail/schema-core/calls";
import { referencedPaths } from "@toolrail/schema-core/undo";
import { aroundExecutors } from "../pipeline/around-executors.ts";
import type { RequestContext } from "../pipeline/types.ts";
import { fileError, resolveFile } from "./access.ts";

const MAX_SAVED_BYTES = 64 * 2 ** 30;

const ONE_PAGE = "Only the first page was saved. To get the rest, call without save_to and follow next.";
const MASKED = `The file has ${MASK} where the reply seemed to hold a secret, so it differs from what was sent.`;

type Target = { file: string; isReplaced: boolean; mode: number; masker: Masker };
type Saving = { context: RequestContext; tool: Tool; warning: string | undefined };
type Save = (bytes: AsyncIterable<Buffer> | Buffer[]) => Promise<void>;

/** Returns the context and tool with which a reply goes to a file, and a warning for a person if that would replace one. */
export async function savingReply(context: RequestContext, tool: Tool, written: unknown): Promise<Saving> {
  const file = await resolveFile(context, written, "save_to");
  const existing = await lstat(file).catch(() => undefined);
  if (existing && !existing.isFile()) throw fileError("save_to", `names ${written}, which is not a file`);
  const target = { file, isReplaced: existing !== undefined, mode: existing?.mode ?? (tool.sensitive ? 0o600 : 0o666) };
  // An inverse cannot use a reply that went to a file, and the policy must know that before the write.
  const undo = tool.undo?.filter((each) => referencedPaths(each, "$result").length === 0);
  return {
    tool: { ...tool, undo: undo?.length ? undo : undefined },
    warning: existing && `It overwrites the file ${file}.`,
    context: aroundExecutors(context, tool, (executor) => ({
      execute: (sent, args, options) => {
        // Pinned secrets are otherwise masked only after this.
        const masker = createMasker(pinnedSecrets(sent, options?.credentials ?? ((variable) => process.env[variable])));
        return saveOutcome({ ...target, masker }, sent, (save) => executor.execute(sent, args, { ...options, save }));
      },
    })),
  };
}

/** The bytes go to a temporary file, so that a failed call leaves nothing under the target's name. */
async function saveOutcome(target: Target, tool: Tool, run: (save: Save) => Promise<Outcome>): Promise<Outcome> {
  const { file } = target;
  const temporary = join(dirname(file), `.toolrail-${randomUUID()}.part`);
  let saved: { bytes: number; sha256: string } | undefined;
  let outcome: Outcome | undefined;
  let isStarted = false;

  const save: Save = async (chunks) => {
    saved = undefined;
    const hash = createHash("sha256");
    let bytes = 0;
    async function* counted() {
      for await (const chunk of chunks) {
        hash.update(chunk);
        bytes += chunk.length;
        if (bytes > MAX_SAVED_BYTES) throw new Error(`it is larger than ${MAX_SAVED_BYTES / 2 ** 30} GB`);
        yield chunk;
      }
    }
    await writeFile(temporary, counted());
    saved = { bytes, sha256: hash.digest("hex") };
  };

  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(temporary, "", { mode: target.mode });
    isStarted = true;
    outcome = await run(save);
    if (!outcome.ok) return outcome;
    const { data, content, next_page, media_type, ...reply } = outcome;
    if (!saved && data === undefined && !fileBlock(outcome)) return withWarning(outcome, "There was no reply to save.");
    const isWhole = saved !== undefined || !fileBlock(outcome);
    const bytes = saved ? undefined : target.masker.bytes(toBytes(outcome));
    if (bytes) await save([bytes]);
    // This fails if another file has taken the name since it was checked.
    if (!target.isReplaced) await writeFile(file, "", { flag: "wx" });
    await rename(temporary, file);
    const block = fileBlock(outcome);
    const others = (content ?? []).filter((each) => each !== block);
    const result = {
      ...reply,
      ...(others.length > 0 && { content: others }),
      data: { saved_to: file, ...saved, ...(media_type && { media_type }), ...(!isWhole && { reply: data }) },
    };
    const warnings = [...(bytes?.includes(MASK) ? [MASKED] : []), ...(next_page === undefined ? [] : [ONE_PAGE])];
    return warnings.reduce<Reply>(withWarning, result);
  } catch (error) {
    // If the executor itself threw, the request may have been sent.
    if (isStarted && !outcome) throw error;
    const message = `The reply could not be saved to ${file}: ${(error as Error).message}`;
    if (outcome?.ok && tool.effect !== "read") return withWarning(outcome, message);
    return { ...failure("INVALID_ARGUMENT", message, "Use another path.", { path: "save_to" }), delivery: "not_sent" };
  } finally {
    await rm(temporary, { force: true }).catch(() => undefined);
  }
}

const fileBlock = ({ content = [] }: Reply) => content.find(({ data, resource }) => data ?? resource);

/** For an executor that does not stream: the first content block that holds a file, and otherwise the data. */
function toBytes(reply: Reply): Buffer {
  const block = fileBlock(reply);
  const resource = isRecord(block?.resource) ? block.resource : {};
  const base64 = block?.data ?? resource.blob;
  if (typeof base64 === "string") return Buffer.from(base64, "base64");
  const value = resource.text ?? block ?? reply.data;
  return Buffer.from(typeof value === "string" ? value : stringifyJson(value));
}
