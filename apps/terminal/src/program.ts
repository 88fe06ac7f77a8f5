import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Command, CommanderError, InvalidArgumentError } from "commander";
import { askForJson, print } from "./print.ts";

/** A mistake on the command line, which exits with 2. */
export function usageError(message: string, nextStep = "Run the command with --help."): ToolrailError {
  return new ToolrailError("USAGE", message, nextStep);
}

/** Parses an option's value. */
export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number above 0.");
}

/** Aborts at the first Ctrl+C, so that a call can say how far it got. A second one ends the process. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  return controller.signal;
}

/** Runs a program so that every failure, a usage mistake too, comes out in the one error shape. */
export async function runProgram(program: Command): Promise<void> {
  // A reader that has seen enough, such as `head`, is not a fault.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") process.exitCode = 1;
    });
  }
  program.option("--json", "print JSON, as when piped").on("option:json", askForJson);
  takeOverErrors(program);
  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    print(toFailure(error instanceof CommanderError ? fromCommander(error) : error), () => []);
  }
}

function takeOverErrors(command: Command): void {
  command
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .configureHelp({ showGlobalOptions: true });
  command.commands.forEach(takeOverErrors);
}

function fromCommander({ code, message }: CommanderError): ToolrailError {
  return usageError(
    code === "commander.help" ? "A command is required" : message.replace(/^error: /, "").replace("\n", " "),
  );
}
