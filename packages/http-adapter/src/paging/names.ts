// What APIs call the parts of paging. Names are compared by their letters and digits alone, in lower case, so
// `pagesize` stands for `page_size`, `pageSize` and `page[size]`. Within a list, the earlier name wins.

const words = (text: string) => text.split(/\s+/);

export function normalize(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

/** Returns a name without its prefixes: `size` for `pagination[size]`, and `cursor` for the header `X-Acme-Cursor`. */
export function spellings(name: string, isHeader: boolean): string[] {
  if (isHeader) {
    const parts = name.replace(/^x-/i, "").split("-");
    return parts.map((_, index) => normalize(parts.slice(index).join(""))).reverse();
  }
  const [, holder = "", field = ""] = /^([^[.]+)[[.]([^[\].]+)\]?$/.exec(name) ?? [];
  return CONTAINER.test(holder) ? [normalize(field)] : [];
}

/** Lists that hold a page's items. */
export const ITEMS = words(
  "data items results value values records entries hits content elements resources nodes edges list rows docs",
);

/** Lists that never hold a page's items. */
export const NOT_ITEMS = words("links errors warnings schemas included facets sort");

/** Fields of a reply. */
export const FIELDS = {
  /** Objects that hold the fields below, when the reply does not hold them itself. */
  envelopes: words(`meta metadata responsemetadata pagination paging page pages pageinfo resultinfo info links cursor
    cursors next nextpage pager paginator pagemeta paginginfo paginationinfo pagingmetadata`),
  /** The next page's URL, or an object with one of `href`. */
  nextUrl: words(
    "next nexturl nextlink odatanextlink nextpage nextpageurl nextpageuri nextpagelink nexthref nextrecordsurl",
  ),
  href: words("href url uri link"),
  /** The cursor of the next page. A null or empty value means that there is none. */
  nextCursor: words(`nextpagetoken nextcursor nexttoken nextpagecursor nextmarker nextcontinuationtoken nextpagekey
    nextkey nextpage nextoffset nextpagestart nextstart endcursor aftercursor next`),
  /**
   * Cursors that are passed to a parameter of the same name. They may only echo the request, so an empty one proves
   * nothing.
   */
  sameCursor: words(
    "after cursor continuationtoken continuation continue marker pagetoken paginationtoken paginationkey pagingtoken scrollid bookmark offset",
  ),
  hasMore: words(`hasmore hasnext hasnextpage hasmoreitems hasmoreresults hasmorepages hasmoredata moreresults more
    moreavailable morerecords moreitemsincollection istruncated`),
  /** True if a list was cut short. A false value may be about something else, so it is ignored. */
  isCut: words("truncated incompleteresults exceededtransferlimit"),
  isLast: words("islast islastpage last lastpage endofstream"),
  /** Can only be a count of items. */
  totalCount: words(`totalcount totalitems totalresults totalrecords totalelements totalentries totalsize totalhits
    totalrows totalrecordcount totalitemcount odatacount numfound nbhits recordstotal`),
  /** A count of items, in a reply to a tool that pages. */
  total: words("total"),
  /** These may count only one page, so they can show that there is more, but never that the list has ended. */
  looseTotal: words("count recordcount itemcount resultcount estimatedtotalhits resultsizeestimate"),
  totalPages: words("totalpages totalpage pagecount pages lastpage numpages nbpages"),
  size: words("perpage pagesize limit maxresults itemsperpage hitsperpage"),
  page: words("page currentpage pagenumber pageindex"),
  offset: words("offset startat startindex skip"),
};

const ALL_FIELDS = new Set(Object.values(FIELDS).flat());

const CURSOR_FIELD =
  /^next\w*(?:cursor|cursormark|token|marker|pagekey|offset|maxid|range)$|^continu(?:e|ation\w*)$|^lastevaluated|^(?:scrollid|pagingtoken|paginationtoken|paginationkey)$/;

/** Whether a normalized name is that of a field that can only say where the next page starts. */
export function isCursorField(name: string): boolean {
  return CURSOR_FIELD.test(name);
}

/** Whether a normalized name is that of a field about paging. `nextX` may be, where the tool has a parameter `X`. */
export function isPagingField(name: string): boolean {
  return ALL_FIELDS.has(name) || name.startsWith("next") || isCursorField(name);
}

/** Headers that may count as fields, and those among them that speak of quotas or of the server itself. */
export const PAGING_HEADER = /total|pag(?:e|ing|ination)|next|cursor|continu|marker|more/;
export const NOT_PAGING_HEADER = /rate-?limit|quota|usage|cost|credit|time|nextjs|-meta-/;

/** Arguments whose fields may be paging parameters. A `filter` or `range` has fields of the same names that are not. */
export const CONTAINER =
  /pag(?:e|ing|inat)|cursor|options?$|param|variables|request|^(?:query|search|body|input|meta)$/i;

/** A tool's parameters. */
export const PARAMETERS = {
  cursor: words(`pagetoken cursor nexttoken startcursor pagecursor paginationtoken continuationtoken continuation after
    pageafter startingafter marker`),
  /** Take the id of the last item, or of the first when paging backwards. */
  afterId: words("startingafter startafter afterid pageafter after lastid marker"),
  beforeId: words("endingbefore beforeid before"),
  /** Bounds on ids, which page a list that is in the order of its ids. */
  aboveId: words("sinceid minid fromid startid idafter idgt since"),
  belowId: words("maxid untilid beforeid idbefore idlt before until"),
  /** Take the last item's `sort`. */
  afterSortKey: words("searchafter"),
  offset: words("offset skip startat startindex pageoffset firstresult skipcount resultoffset startrow startposition"),
  /** These count as offsets only if the tool also takes a size. Otherwise they are as likely to be times. */
  looseOffset: words("start from"),
  page: words("page pagenumber pagenum pageno pageindex currentpage pagenr pg"),
  size: words(`perpage pagesize limit pagelimit maxresults top size count rows take pagelen hitsperpage max maxitems
    maxrecords maxitemcount`),
};

/** Patterns that recognize a paging parameter by its description, each with the usual name of that parameter. */
export const DESCRIBED_AS: [string, RegExp][] = [
  [
    "page",
    /^(?:the )?(?:[\w-]+ )?page (?:number|index)\b|^(?:the |which )?page (?:of \w+ )?to (?:fetch|return|get|retrieve)/i,
  ],
  ["offset", /^(?:the )?(?:number of \w+ to skip|(?:pagination|paging) offset|(?:index|offset) of the first)\b/i],
  ["cursor", /^(?:the |an? )?(?:opaque )?(?:pagination|paging|continuation) (?:cursor|token)\b/i],
];

/** The sizes at which servers cap a page, whatever their documents say. */
export const USUAL_CAPS = [20, 25, 30, 40, 50, 100, 200, 250, 300, 500, 1000];

/** Servers are assumed never to cap their pages below this size. */
export const LOWEST_CAP = 10;
