import { fileURLToPath, pathToFileURL } from "node:url";
import { type Problem, parseDocument } from "@toolrail/schema-core";
import { MAX_DOCUMENT_BYTES, readText, toProblem } from "@toolrail/schema-core/files";
import { memoize } from "../values.ts";
import { withPointers } from "./identifiers.ts";

const MAX_FILES = 5000;

/** Gets the text at a URL, and the URL at which any redirects ended. Credentials and time-outs are its own business. */
export type FetchText = (url: string) => Promise<{ text: string; url: string }>;

/** The other files that a document may read: local ones for a local document, its own origin's for a fetched one. */
export type Neighbours = {
  /** The document's own address. */
  home: string;
  /** The paths or URLs that were read or looked for. */
  files: string[];
  /** What may have been misread in them. */
  doubts: Problem[];
  /** The address that a reference's file part names. Throws if it is not to be read. */
  locate(written: string, from: string): string;
  read(address: string): Promise<unknown>;
};

export const isWebAddress = (text: string) => /^https?:\/\//i.test(text) && URL.canParse(text);

export function neighboursOf(file: string, fetchText?: FetchText): Neighbours {
  const isFetched = isWebAddress(file);
  const home = isFetched ? new URL(file) : pathToFileURL(file);
  home.hash = "";
  const files: string[] = [];
  const doubts: Problem[] = [];
  const endedAt = new Map<string, string>();
  let bytes = 0;

  const locate = (written: string, from: string) => {
    const base = new URL(endedAt.get(from) ?? from);
    const url = new URL(written, base);
    // A part may have been redirected from http to https.
    const isBeside = [home, base].some(({ protocol, host }) => url.protocol === protocol && url.host === host);
    if (isFetched && !isBeside) throw new Error("it is outside the origin that the document came from");
    if (!isFetched && (!isBeside || /^\s*([/\\]|file:)/i.test(written))) {
      throw new Error("a local document may refer only to relative paths");
    }
    return url.href;
  };

  const checkSize = () => {
    if (bytes > MAX_DOCUMENT_BYTES) throw new Error(`the files come to over ${MAX_DOCUMENT_BYTES / 2 ** 20} MB`);
  };
  const read = memoize(async (address: string) => {
    if (files.length >= MAX_FILES) throw new Error(`the document is split over more than ${MAX_FILES} files`);
    checkSize();
    const name = isFetched ? address : fileURLToPath(address);
    files.push(name);
    try {
      const found = isFetched ? await fetchText?.(address) : { text: readText(name), url: address };
      if (!found) throw new Error("was not fetched");
      const { text, url } = found;
      endedAt.set(address, url);
      bytes += Buffer.byteLength(text);
      checkSize();
      const { value, doubt, warnings = [] } = await parseDocument(text, name);
      doubts.push(...warnings);
      if (doubt) doubts.push({ severity: "warning", file: name, ...doubt });
      return /\$(id|anchor|dynamicAnchor)\b/.test(text) ? withPointers(value).value : value;
    } catch (error) {
      const { line, message } = toProblem(error, name);
      throw new Error(line ? `${message} (line ${line})` : message);
    }
  });
  return { home: home.href, files, doubts, locate, read };
}
