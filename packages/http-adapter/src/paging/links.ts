import { isRecord } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";
import { isSameQueryName, joinQuery, type QueryPart, splitQuery } from "../request/query.ts";
import { FIELDS } from "./names.ts";
import type { FetchedPage } from "./page.ts";
import type { PagingStrategy, StrategyResult } from "./strategy.ts";

const LINK = /<([^<>]*)>((?:[^<"]|"(?:[^"\\]|\\.)*")*)/g;
const ATTRIBUTE = /;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;,]+))/g;

/** Pages by a Link header (RFC 8288). */
export const byLink: PagingStrategy = ({ items }, fetched) => {
  const { headers, masker } = fetched.response;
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
  const step = followUrl(masker.text(next.target), fetched);
  // On a single object, `next` is the next object.
  return step === "unreachable" && !items ? undefined : step;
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

/** Pages by a URL in the body. */
export const byUrl: PagingStrategy = ({ items, fields, hasMore }, fetched) => {
  if (!items) return undefined;
  const listed = fields(["links"]).flat();
  const values = [...fields(FIELDS.nextUrl), ...listed.filter((link) => isRecord(link) && link.rel === "next")];
  const url = values.flatMap((value) => (isRecord(value) ? FIELDS.href.map((key) => value[key]) : [value])).find(isUrl);
  if (!url) return undefined;
  return hasMore === false ? "end" : followUrl(url, fetched);
};

/**
 * Returns the page request for a next-page URL. Only its query is used, so an API cannot direct credentials to another
 * origin or endpoint, and internal host names from behind a proxy do no harm.
 */
export function followUrl(target: string, { tool, url, response }: FetchedPage): StrategyResult {
  if (!URL.canParse(target, response.url.href)) return "unreachable";
  const next = new URL(target, response.url);
  // GitHub links /repos/OWNER/NAME/issues to /repositories/ID/issues, and proxies add prefixes.
  const isSameEndpoint = [url, response.url].some(
    (own) => response.masker.text(lastSegment(own) ?? "") === (lastSegment(next) ?? ""),
  );
  // A filter that happens to match a short secret, such as role=admin, comes back masked, and must not be lost.
  const asSent = (part: QueryPart) => {
    const candidates = part.value.includes(MASK) ? splitQuery(url.search) : [];
    return (
      candidates.find(({ name, value }) => name === part.name && response.masker.text(value) === part.value) ?? part
    );
  };
  const credentialNames = tool.binding.auth.flatMap((auth) => (auth.type === "query" ? [auth.name] : []));
  const parts = splitQuery(next.search)
    .map(asSent)
    .filter(({ name, value }) => value !== MASK && !credentialNames.some((other) => isSameQueryName(name, other)));
  if (!isSameEndpoint || parts.length === 0 || parts.some(({ text }) => text.includes(MASK))) return "unreachable";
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
