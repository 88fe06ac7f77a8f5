import { invalidFile, readText } from "@toolrail/schema-core/files";
import { parse, TomlError } from "smol-toml";

/** Reads a client's TOML file. The library's message goes on to quote the file, which may hold secrets. */
export function readToml(file: string): unknown {
  try {
    return parse(readText(file));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw invalidFile({ file, line: error.line, message: error.message.split("\n", 1).join() });
  }
}
