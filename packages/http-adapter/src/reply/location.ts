import { unescape as decodePercents } from "node:querystring";
import { isRecord } from "@toolrail/error-shape";
import type { Reply } from "@toolrail/schema-core";
import { URL_FIELDS } from "@toolrail/schema-core/http";
import type { TransportResponse } from "../transport/send.ts";

/** The headers that point to a new object or to a job, with the most specific first. */
const HEADERS = ["operation-location", "azure-asyncoperation", "location", "odata-entityid", "content-location"];

/** Where a reply says that its result is. If a created object came with no body, its id and address are the data. */
export function readLocation(response: TransportResponse, data: unknown): Pick<Reply, "location" | "data"> {
  const { status, headers, url, masker } = response;
  const names = status === 201 || status === 202 ? HEADERS : HEADERS.slice(0, -1);
  const written = names.map((name) => headers[name]).find(Boolean);
  if (!written || !URL.canParse(written, url.href)) return {};
  const target = new URL(Buffer.from(written, "latin1").toString(), url);
  const location = masker.text(target.href);
  if (status !== 201 || data !== undefined) return { location };
  const id = target.pathname === url.pathname ? undefined : idAtEnd(masker.text(target.pathname));
  return { data: { ...(id !== undefined && { id }), location } };
}

/** A reply's data. If it names its object only by a URL, the end of that URL is added as `id`. */
export function withIdFromUrl({ data, location }: Reply): unknown {
  if (!isRecord(data) || "id" in data) return data;
  const url = [location, ...URL_FIELDS.map((field) => data[field])].find((each) => typeof each === "string");
  return url === undefined ? data : { ...data, id: idAtEnd(url.replace(/[?#].*/s, "")) };
}

function idAtEnd(path: string): string | number | undefined {
  const last = decodePercents(path.split("/").findLast(Boolean) ?? "");
  // OData writes a key as People('ann') or Orders(7).
  const id = /^\w+\('?([^'=]+)'?\)$/.exec(last)?.[1] ?? last.replace(/\.json$/, "");
  return /^(0|[1-9]\d{0,14})$/.test(id) ? Number(id) : id || undefined;
}
