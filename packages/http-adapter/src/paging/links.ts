import { isRecord } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";
import { isReadAs, joinQuery, type QueryPart, splitQuery } from "../request/query.ts";
import { FIELDS } from "./names.ts";
import type { FindStep, Reading, Step } from "./step.ts";

const LINK = /<([^<>]*)>((?:[^<"]|"(?:[^"\\]|\\.)*")*)/g;
const ATTRIBUTE = /;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;,]+))/g;

/** By a Link header (RFC 8288). */
export const byLink: FindStep = ({ items }, reading) => {
  const { headers, masker } = reading.sent;
  const links = parseLinks(headers.link ?? "");
  const next = links.find(({ relations }) => relations.includes("next"));
  if (!next) {
    const pagesByLink = links.some(({ relations }) =>
      relations.some((name) => /^(prev|previous|first|last)$/.test(name)),
    );
    return pagesByLink ? "end" : undefined;
  }
  // Sentry always links to a next page, and says beside it whether there is one.
  if (next.results === "false") return "end";
  const step = followUrl(masker.text(next.target), reading);
  // On a single object, `next` is the next object.
  return step === "stuck" && !items ? undefined : step;
};

function parseLinks(header: string): { target: string; relations: string[]; results?: string }[] {
  return [...header.matchAll(LINK)].map(([, target = "", written = ""]) => {
    const attributes = [...written.toLowerCase().matchAll(ATTRIBUTE)];
    const [rel = "", results] = ["rel", "results"].map((wanted) => {
      const [, , quoted, bare] = attributes.find(([, name]) => name === wanted) ?? [];
      return quoted ?? bare;
    });
    return { target, relations: rel.split(" "), results };
  });
}

/** By a URL in the body. */
export const byUrl: FindStep = ({ items, fields, hasMore }, reading) => {
  if (!items) return undefined;
  const listed = fields(["links"]).flat();
  const values = [...fields(FIELDS.nextUrl), ...listed.filter((link) => isRecord(link) && link.rel === "next")];
  const url = values.flatMap((value) => (isRecord(value) ? FIELDS.href.map((key) => value[key]) : [value])).find(isUrl);
  if (!url) return undefined;
  return hasMore === false ? "end" : followUrl(url, reading);
};

/**
 * The move to a next URL. Only its query is taken, so an API cannot send a request with credentials to any other
 * origin or endpoint, and the inner host names that services behind a proxy give do no harm.
 */
export function followUrl(target: string, { tool, url, sent }: Reading): Step {
  if (!URL.canParse(target, sent.url.href)) return "stuck";
  const next = new URL(target, sent.url);
  // GitHub links /repos/OWNER/NAME/issues to /repositories/ID/issues, and proxies add prefixes.
  const isSameEndpoint = [url, sent.url].some(
    (own) => sent.masker.text(lastSegment(own) ?? "") === (lastSegment(next) ?? ""),
  );
  // A filter that happens to match a short secret, such as role=admin, comes back masked, and must not be lost.
  const asSent = (part: QueryPart) => {
    const candidates = part.value.includes(MASK) ? splitQuery(url.search) : [];
    return candidates.find(({ name, value }) => name === part.name && sent.masker.text(value) === part.value) ?? part;
  };
  const credentialNames = tool.binding.auth.flatMap((auth) => (auth.type === "query" ? [auth.name] : []));
  const parts = splitQuery(next.search)
    .map(asSent)
    .filter(({ name, value }) => value !== MASK && !credentialNames.some((other) => isReadAs(name, other)));
  if (!isSameEndpoint || parts.length === 0 || parts.some(({ text }) => text.includes(MASK))) return "stuck";
  return { query: joinQuery(parts) };
}

/** Whether a value is a URL rather than a cursor. Base64 can start with a slash too. */
export function isUrl(value: unknown): value is string {
  return typeof value === "string" && /^https?:\/\/|^[\w./-]*\?.+=|^\/[\w.-]+\/[\w./-]*$/i.test(value);
}

function lastSegment({ pathname }: URL): string | undefined {
  return pathname
    .split("/")
    .findLast(Boolean)
    ?.replace(/\.json$/, "");
}
