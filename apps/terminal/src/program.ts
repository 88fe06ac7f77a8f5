import { ToolrailError, toFailure } from "@toolrail/error-shape";
import { type Command, CommanderError, InvalidArgumentError } from "commander";
import { output } from "./output.ts";
import { askForJson, print, progress } from "./print.ts";

/** Creates the error for a mistake on the command line. The process exits with 2. */
export function usageError(message: string, nextStep = "Run the command with --help."): ToolrailError {
  return new ToolrailError("USAGE", message, nextStep);
}

/** Parses an option's value as a whole number above 0. */
export function wholeNumber(text: string): number {
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("It must be a whole number above 0.");
}

/** Parses an option's value as a number above 0, which may be a fraction. */
export function positiveNumber(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) >= 0.001) return Number(text);
  throw new InvalidArgumentError("It must be a number above 0, such as 0.5 or 20.");
}

/** Parses an option that can be given many times. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/**
 * Returns a signal that aborts at the first Ctrl+C, so that a call can report how far it got. A second one ends the
 * process.
 */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => controller.abort());
  if (process.stderr.isTTY) {
    // An undo or a rollback runs to its end, and without a message that would look like a hang.
    const explain = () =>
      progress("Finishing what is under way. Ctrl+C again ends it at once, and may leave a write unsettled");
    controller.signal.addEventListener("abort", () => setTimeout(explain, 1000).unref());
  }
  return controller.signal;
}

/** Runs a program so that every failure, a usage mistake too, comes out in the one error shape. */
export async function runProgram(program: Command): Promise<void> {
  // `output` reports these errors. Without a listener, one would end the process in the middle of its work.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") process.exitCode ||= 1;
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
    .configureOutput({ writeOut: output, outputError: () => {} })
    .configureHelp({ showGlobalOptions: true });
  command.commands.forEach(takeOverErrors);
}

function fromCommander({ code, message }: CommanderError): ToolrailError {
  return usageError(
    code === "commander.help" ? "A command is required" : message.replace(/^error: /, "").replace("\n", " "),
  );
}
