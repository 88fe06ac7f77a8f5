import type { AddOptions } from "@toolrail/home";
import { progress, usageError } from "@toolrail/terminal";
import type { Command } from "commander";
import { addedView, checkedView, findingsView, refreshedView, removedView } from "../views/catalog.ts";
import { copiedView } from "../views/copied.ts";
import { withHome } from "../with-home.ts";

const showingProgress = { onProgress: progress };

export function addCatalogCommands(program: Command): void {
  program
    .command("add")
    .description("add an OpenAPI document, a schema file, a folder of them, or MCP servers")
    .argument("<source...>", "a file, URL or folder; or, after --, the command of an MCP server")
    .option("--namespace <name>", "the first part of each tool's name")
    .option("--base-url <url>", "call this server, not the document's")
    .option("--auth-env <variable>", "the variable that holds the API's credential")
    .option("--auth-header <name>", "send the credential in this header")
    .option("--document-env <variable>", "the variable that holds a token for fetching the document")
    .option("--ca <file>", "trust this certificate authority (PEM)")
    .option("--env <name[=value]>", "give the command this variable (repeatable)", (given, all: string[] = []) => [
      ...all,
      given,
    ])
    .option("--trust-hints", "believe an MCP server about which tools only read")
    .option("--force", "replace a namespace that exists")
    .action((words: string[], options: AddOptions) => {
      const source = sourceOf(words, options);
      return withHome((home) => home.add(source, options), addedView, showingProgress);
    });

  program
    .command("refresh")
    .description("read documents again from where they came")
    .argument("[namespace]")
    .action((namespace?: string) => withHome((home) => home.refresh(namespace), refreshedView, showingProgress));

  program
    .command("remove")
    .description("take a namespace out of the catalog")
    .argument("<namespace>")
    .action((namespace: string) => withHome((home) => home.remove(namespace), removedView));

  program
    .command("check")
    .description("report what is wrong in a file, a folder or the catalog")
    .argument("[path]")
    .action((path?: string) => withHome((home) => home.check(path), checkedView));

  program
    .command("doctor")
    .description("look over the set-up and the credentials")
    .action(() => withHome((home) => home.doctor(), findingsView));

  program
    .command("copy-to-database")
    .description("copy this home's SQLite records into the database at TOOLRAIL_DATABASE_URL")
    .action(() => withHome((home) => home.copyToDatabase(), copiedView));
}

/** Only what follows `--` is ever run. The parser drops that mark, so it is looked for here. */
function sourceOf(words: string[], { env }: AddOptions): string | string[] {
  if (process.argv.at(-words.length - 1) === "--") return words;
  const [location = "", ...others] = words;
  if (others.length === 0 && !env) return location;
  throw usageError(
    "add takes one file, URL or folder, and --env only with a command",
    "Put an MCP server's command after --.",
  );
}
