import type { AddOptions, Home } from "@toolrail/home";
import { interruption, type Printable, progress, repeated, usageError, type View } from "@toolrail/terminal";
import type { Command } from "commander";
import { consentWith } from "../person.ts";
import { addedView, checkedView, copiedView, findingsView, removedView } from "../views/catalog.ts";
import { refreshedView } from "../views/changes.ts";
import { withHome } from "../with-home.ts";
import { addAcceptCommand } from "./accept.ts";

export function addCatalogCommands(program: Command): void {
  program
    .command("add")
    .description("add an OpenAPI document, a GraphQL API, a schema file, a folder of them, or MCP servers")
    .argument("<source...>", "a file, URL or folder; or, after --, the command of an MCP server")
    .option("--namespace <name>", "the first part of each tool's name")
    .option("--base-url <url>", "call this server, not the document's")
    .option("--auth-env <variable>", "the variable that holds the API's credential")
    .option("--auth-header <name>", "send the credential in this header")
    .option("--document-env <variable>", "the variable that holds a token for fetching the document")
    .option("--ca <file>", "trust this certificate authority (PEM)")
    .option("--env <name[=value]>", "give the command this variable (repeatable)", repeated)
    .option("--trust-hints", "believe an MCP server about which tools only read")
    .option("--force", "replace a namespace that exists")
    .option("--yes", "let a file start the programs that it names, without asking")
    .action((words: string[], { yes, ...options }: AddOptions & { yes?: boolean }) => {
      const source = sourceOf(words, options);
      const confirm = consentWith(yes);
      return fetching((home, signal) => home.add(source, { ...options, confirm, signal }), addedView);
    });

  program
    .command("refresh")
    .description("read documents again from where they came, and show what changed")
    .argument("[namespace]", "every one by default")
    .action((namespace?: string) => fetching((home, signal) => home.refresh(namespace, { signal }), refreshedView));

  addAcceptCommand(program);

  program
    .command("remove")
    .description("take a namespace out of the catalog")
    .argument("<namespace>", "its files are kept in the home's removed/")
    .action((namespace: string) => {
      // Catch Ctrl+C, so that it cannot end the process with half of the files moved.
      interruption();
      return withHome((home) => home.remove(namespace), removedView);
    });

  program
    .command("check")
    .description("report what is wrong in a file, a folder or the catalog")
    .argument("[path]", "the home's catalog by default")
    .action((path?: string) => withHome((home) => home.check(path), checkedView));

  program
    .command("doctor")
    .description("check the set-up and the credentials")
    .action(() => withHome((home) => home.doctor(), findingsView));

  program
    .command("copy-to-database")
    .description("copy this home's SQLite records into the database at TOOLRAIL_DATABASE_URL")
    .action(() => withHome((home) => home.copyToDatabase(), copiedView));
}

/**
 * Returns the source to add. Only words after `--` are run as a command, and the parser drops `--`, so this checks
 * `argv`.
 */
function sourceOf(words: string[], { env }: AddOptions): string | string[] {
  if (process.argv.at(-words.length - 1) === "--") return words;
  const [location = "", ...others] = words;
  if (others.length === 0 && !env) return location;
  throw usageError(
    "add takes one file, URL or folder, and --env only with a command",
    "Put an MCP server's command after --.",
  );
}

/** Runs a command that waits on the network or another program, with progress messages and Ctrl+C handling. */
async function fetching<Data>(run: (home: Home, signal: AbortSignal) => Promise<Printable<Data>>, view: View<Data>) {
  const signal = interruption();
  await withHome((home) => run(home, signal), view, { onProgress: progress });
  // An abandoned fetch would keep the process alive until it timed out.
  if (signal.aborted) process.stdout.write("", () => process.exit());
}
