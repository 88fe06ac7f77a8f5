import { isInexact } from "../json.ts";
import { SPACES } from "./typos.ts";

/** A scalar node of the `yaml` package. One that was parsed has a `source`. */
type Scalar = { value: unknown; source?: string; type?: string; format?: string };

/** Text that our parser would flag, refuse or misread without quotes. */
const NEEDS_QUOTES = new RegExp(`[${SPACES}“„‘\u2028\u2029]|[^\\P{C}\\n]|^\\s|^<<$`, "u");

/**
 * A visitor for the `yaml` package, after which a document is read back as it stands, and with no `doubt`. Write it
 * with `doubleQuotedAsJSON`.
 */
export const keepingValues = {
  Scalar(_key: unknown, node: Scalar): void {
    const { value, source } = node;
    if (typeof value === "string") {
      // A person's own text keeps its form.
      if (value !== source && NEEDS_QUOTES.test(value)) node.type = "QUOTE_DOUBLE";
    } else if (typeof value === "number" && source && isInexact(source)) {
      Object.assign(node, { value: source, type: "QUOTE_DOUBLE", format: undefined });
    } else if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
      // With all its digits it would be read as text.
      node.format = "EXP";
    }
  },
};
