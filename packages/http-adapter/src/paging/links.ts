import { isRecord } from "@toolrail/error-shape";
import { MASK } from "@toolrail/schema-core";
import { isSameQueryName, joinQuery, type QueryPart, splitQuery } from "../request/query.ts";
import { buildUrl } from "../request/url.ts";
import { FIELDS } from "./names.ts";
import type { FetchedPage } from "./page.ts";
import type { PagingStrategy, StrategyResult } from "./strategy.ts";

const LINK = /<([^<>]*)>((?:[^<"]|"(?:[^"\\]|\\.)*")*)/g;
const ATTRIBUTE = /;\s*([\w*-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s;,]+))/g;

/** Pages by a Link header (RFC 8288). */
export const byLink: PagingStrategy = ({ items }, fetched) => {
  const { headers, masker } = fetched.response;
  if (headers.link === undefined) return undefined;
  const links = parseLinks(headers.link);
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
 * Returns the page request for a next-page URL. Its origin is never used, so an API cannot direct credentials elsewhere,
 * and internal host names from behind a proxy do no harm.
 */
export function followUrl(target: string, fetched: FetchedPage): StrategyResult {
  const { tool, url, response, page } = fetched;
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
  if (parts.some(({ text }) => text.includes(MASK))) return "unreachable";
  const query = joinQuery(parts);
  if (isSameEndpoint && parts.length > 0) return { query, ...(page?.path && { path: page.path }) };
  return continuesList(next, fetched) ? { query, path: next.pathname } : "unreachable";
}

/**
 * Whether a link with a path of its own may be followed. A reply must not lead to just any endpoint, past the policy, so
 * the path has to be below the tool's own, as /query/LOCATOR is for /query and /queryAll. Declared paging may go anywhere.
 */
function continuesList({ origin, pathname }: URL, { tool, args }: FetchedPage): boolean {
  const { binding } = tool;
  const own = buildUrl(binding, args);
  if (origin !== own.origin || binding.method !== "GET" || /%2f|%5c|;/i.test(pathname) || pathname.includes(MASK))
    return false;
  if (binding.paging && !tool.concealed) return true;
  const segments = own.pathname.replace(/\/$/, "").split("/");
  const [last = ""] = segments.splice(-1);
  const parent = `${segments.join("/")}/`;
  if (!pathname.startsWith(parent)) return false;
  const [name, ...below] = pathname.slice(parent.length).split("/").filter(Boolean);
  const isFixed = !/\}\/?$/.test(binding.path);
  return below.length > 0 && (name === last || (isFixed && name === last.replace(/[A-Z]\w*$|\.json$/, "")));
}

/** Whether a value is a URL rather than a cursor. Base64 can start with a slash too. */
export function isUrl(value: unknown): value is string {
  return typeof value === "string" && /^https?:\/\/|^[\w./-]*\?.+=|^\/[\w.-]+\/[\w./%-]*$/i.test(value);
}

function lastSegment({ pathname }: URL): string | undefined {
  return pathname
    .split("/")
    .findLast(Boolean)
    ?.replace(/\.json$/, "");
}
