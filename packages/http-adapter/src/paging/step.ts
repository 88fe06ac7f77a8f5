import type { Args, HttpTool, Reply } from "@toolrail/schema-core";
import type { Sent } from "../transport/send.ts";
import type { Clues } from "./clues.ts";
import type { Move, Page } from "./page.ts";

/** A page that has just been read. `url` and `args` are those that asked for it. */
export type Reading = { tool: HttpTool; args: Args; page: Page | undefined; url: URL; sent: Sent; reply: Reply };

/** What one way of paging finds: the next page, the end, more that it cannot reach, or no sign of itself. */
export type Step = Move | "end" | "stuck" | undefined;

export type FindStep = (clues: Clues, reading: Reading) => Step;
