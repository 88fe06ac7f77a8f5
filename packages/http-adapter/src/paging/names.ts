// What APIs call the parts of paging. Names are compared by their letters and digits alone, in lower case, so
// `pagesize` stands for `page_size`, `pageSize` and `page[size]`. Within a list, the earlier name wins.

const words = (text: string) => text.split(/\s+/);

export function normalize(name: string): string {
  return name.toLowerCase().replace(/[^a-z\d]/g, "");
}

/** Lists that hold a page's items. */
export const ITEMS = words(
  "data items results value values records entries hits content elements resources nodes edges list rows",
);

/** Lists that never do. */
export const NOT_ITEMS = words("links errors warnings schemas included facets sort");

/** Fields of a reply. */
export const FIELDS = {
  /** Objects that hold the fields below, when the reply does not hold them itself. */
  envelopes: words(`meta metadata responsemetadata pagination paging page pages pageinfo resultinfo info links cursor
    cursors next nextpage`),
  /** The next page's URL, or an object with one of `href`. */
  nextUrl: words(
    "next nexturl nextlink odatanextlink nextpage nextpageurl nextpageuri nextpagelink nexthref nextrecordsurl",
  ),
  href: words("href url uri link"),
  /** Where the next page starts. Null or empty, they say that there is none. */
  nextCursor: words(`nextpagetoken nextcursor nexttoken nextpagecursor nextmarker nextcontinuationtoken nextpagekey
    nextkey nextpage nextoffset nextpagestart nextstart endcursor aftercursor next`),
  /** Cursors that go back under their own name. They may be mere echoes, so an empty one says nothing. */
  sameCursor: words(
    "after cursor continuationtoken continuation continue marker pagetoken paginationtoken scrollid bookmark offset",
  ),
  hasMore: words("hasmore hasnext hasnextpage hasmoreitems hasmoreresults moreresults more istruncated"),
  isLast: words("islast islastpage last lastpage endofstream"),
  /** Can only be a count of items. */
  totalCount: words(
    "totalcount totalitems totalresults totalrecords totalelements totalentries totalsize totalhits odatacount",
  ),
  /** A count of items, in a reply to a tool that pages. */
  total: words("total"),
  totalPages: words("totalpages pagecount pages lastpage numpages nbpages"),
  size: words("perpage pagesize limit maxresults itemsperpage hitsperpage"),
  page: words("page currentpage pagenumber pageindex"),
  offset: words("offset startat startindex skip"),
};

const ALL_FIELDS = new Set(Object.values(FIELDS).flat());

/** Whether a normalized name is that of a field about paging. */
export function isPagingField(name: string): boolean {
  return ALL_FIELDS.has(name);
}

/** Headers that count as fields, without their `x-`. */
export const HEADERS = words(
  "x-total-count x-total x-total-pages x-per-page x-page x-next-page x-next-cursor x-has-more",
);

/** A tool's parameters. */
export const PARAMETERS = {
  cursor: words(`pagetoken cursor nexttoken startcursor pagecursor paginationtoken continuationtoken after pageafter
    startingafter marker`),
  /** Take the id of the last item, or of the first when paging backwards. */
  lastId: words("startingafter afterid after"),
  firstId: words("endingbefore beforeid before"),
  offset: words("offset skip startat startindex pageoffset firstresult"),
  /** Offsets only beside a `size`: alone, they are as likely to be times. */
  looseOffset: words("start from"),
  page: words("page pagenumber pagenum pageno pageindex currentpage"),
  size: words("perpage pagesize limit pagelimit maxresults top size count rows take pagelen hitsperpage"),
};

/** The sizes at which servers cap a page, whatever their documents say. */
export const USUAL_CAPS = [20, 25, 30, 40, 50, 100, 200, 250, 300, 500, 1000];

/** No server is taken to cap its pages below this. */
export const LOWEST_CAP = 10;
