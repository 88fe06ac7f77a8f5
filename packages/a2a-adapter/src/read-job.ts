import type { Message } from "@a2a-js/sdk";
import { ContentTypeNotSupportedError, RequestMalformedError } from "@a2a-js/sdk/errors";
import { type Failure, failure, isRecord, nearest } from "@toolrail/error-shape";
import { modelTools } from "@toolrail/gateway";
import type { Job } from "./tasks/record.ts";

/** Reads the job from a message. A data part names a skill, and text alone is a natural-language request. */
export function readJob({ parts }: Message, loops: string[]): Job | Failure {
  const contents = parts.map(({ content }) => content);
  if (contents.length === 0 || contents.includes(undefined))
    throw new RequestMalformedError("A message needs parts, each with content.");
  if (contents.some((content) => content?.$case === "raw" || content?.$case === "url")) {
    throw new ContentTypeNotSupportedError("Only text and data parts are supported.");
  }
  const text = contents.flatMap((content) => (content?.$case === "text" ? content.value : [])).join("\n");
  const [data, ...others]: unknown[] = contents.flatMap((content) =>
    content?.$case === "data" ? [content.value] : [],
  );
  if (data === undefined) return { kind: "text", text };
  if (others.length > 0)
    return failure("INVALID_ARGUMENT", "A message can have only one data part", "Use the skill batch for many calls.");

  const { skill, ...input } = isRecord(data) ? data : {};
  if (modelTools.some(({ name }) => name === skill)) return { kind: "tool", name: String(skill), input };
  const loop = loops.find((name) => skill === `loop:${name}`);
  if (loop) return { kind: "loop", name: loop, input: { ...input, ...(text && { text }) } };

  const skills = [...modelTools.map(({ name }) => name), ...loops.map((name) => `loop:${name}`)];
  const meant = typeof skill === "string" && nearest(skill, skills);
  return failure(
    "INVALID_ARGUMENT",
    "skill must be one of valid_options",
    'Send data such as {"skill": "search", "query": "..."}.',
    {
      path: "skill",
      valid_options: skills,
      ...(meant && { corrected_example: { skill: meant, ...input } }),
    },
  );
}
