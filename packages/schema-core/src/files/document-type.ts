import type { Path } from "@toolrail/error-shape";
import type { Problem } from "../interfaces.ts";

/** A parsed JSON or YAML file. Numbers that a double would change, such as 02134 and integers beyond 2^53, are strings in it. */
export type Document = {
  /** Its path or URL. */
  file: string;
  value: unknown;
  /** The line of the value at `path`, or of its nearest ancestor. It parses the file again, so use it only for errors. */
  lineOf(path: Path): Promise<number | undefined>;
  /** The first place that parses but is almost certainly a mistake, such as curly quotes in YAML. `checkFormat` refuses it. */
  doubt?: { line: number; message: string };
  /** Places that may not say what was meant, such as text that YAML has cut at ` #`. Whoever reads the file shows them. */
  warnings?: Problem[];
};
