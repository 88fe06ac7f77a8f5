import { fileURLToPath, pathToFileURL } from "node:url";
import { type Problem, parseDocument } from "@toolrail/schema-core";
import { MAX_DOCUMENT_BYTES, readText, toProblem } from "@toolrail/schema-core/files";
import { memoize } from "../values.ts";
import { withPointers } from "./identifiers.ts";

const MAX_FILES = 5000;

/**
 * Fetches the text at a URL, and returns it with the final URL after redirects. It handles credentials and timeouts
 * itself.
 */
export type FetchText = (url: string) => Promise<{ text: string; url: string }>;

/** The other files that a document may read: local ones for a local document, its own origin's for a fetched one. */
export type ExternalFiles = {
  /** The document's own address. */
  rootUrl: string;
  /** The paths or URLs that were read or looked for. */
  files: string[];
  /** Warnings about what may have been misread in those files. */
  doubts: Problem[];
  /** Resolves the file part of a reference to a URL. Throws if that URL may not be read. */
  locate(written: string, from: string): string;
  read(address: string): Promise<unknown>;
};

export const isWebAddress = (text: string) => /^https?:\/\//i.test(text) && URL.canParse(text);

export function createExternalFiles(file: string, fetchText?: FetchText): ExternalFiles {
  const isFetched = isWebAddress(file);
  const rootUrl = isFetched ? new URL(file) : pathToFileURL(file);
  rootUrl.hash = "";
  const files: string[] = [];
  const doubts: Problem[] = [];
  const endedAt = new Map<string, string>();
  let bytes = 0;

  const locate = (written: string, from: string) => {
    const base = new URL(endedAt.get(from) ?? from);
    const url = new URL(written, base);
    // A part may have been redirected from http to https.
    const isSameHost = [rootUrl, base].some(({ protocol, host }) => url.protocol === protocol && url.host === host);
    if (isFetched && !isSameHost) throw new Error("it is outside the origin that the document came from");
    if (!isFetched && (!isSameHost || /^\s*([/\\]|file:)/i.test(written))) {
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
  return { rootUrl: rootUrl.href, files, doubts, locate, read };
}
