const ORIGIN = /^https?:\/\/[^/?#]{1,260}(?=$|[/?#])/i;
/** A part of a host that a handler fills in, as in `https://--region--.example.com`. */
const MARKER = /--[a-z\d]+(?:-[a-z\d]+)*--/g;
const MAX_MARKERS = 2;
const FIXED_DOMAIN = /\.(?![^.]*--)[a-z\d-]+\.[a-z]+$/;

/** Where a schema's requests may go. */
export type Site = {
  /** Its root's origin, which alone gets credentials. Empty when the root is a dummy. */
  origin: string;
  /** The rest of its root. */
  path: string;
  /** Where requests for `origin` go instead. */
  base_url?: string;
  /** More origins that its handlers may reach. */
  others: string[];
};

/** A root as its origin and the rest. There is no origin unless it names one domain, whatever its markers become. */
export function splitRoot(root: string): Pick<Site, "origin" | "path"> {
  const [written = ""] = ORIGIN.exec(root.trim()) ?? [];
  const path = root.trim().slice(written.length);
  if (!URL.canParse(written) || /[@{\\]/.test(written)) return { origin: "", path };
  const { origin, hostname } = new URL(written);
  const markers = hostname.match(MARKER)?.length ?? 0;
  const isNamed = markers === 0 ? /[a-z\d]/.test(hostname) : markers <= MAX_MARKERS && FIXED_DOMAIN.test(hostname);
  return { origin: isNamed ? origin : "", path };
}

/** Whether `origin` is the one that `pattern` names, with part of one label for each marker. */
export function isOrigin(origin: string, pattern: string): boolean {
  const pieces = pattern.split(MARKER).map((piece) => piece.replace(/[^a-z\d]/gi, "\\$&"));
  return pattern !== "" && origin.length < 300 && new RegExp(`^${pieces.join("[a-z\\d-]+")}$`).test(origin);
}

/** Where `target` on the schema's own origin goes under `base_url`, whose path, if it has one, replaces the root's. */
export function rebase(site: Pick<Site, "path">, baseUrl: string, target: string): { base: string; target: string } {
  const { origin, pathname } = new URL(baseUrl);
  const [prefix, rootPath] = [pathname.replace(/\/$/, ""), site.path.replace(/\/$/, "")];
  const rest = target.slice(rootPath.length);
  const isUnderRoot = target.startsWith(rootPath) && /^($|[/?])/.test(rest);
  return prefix && isUnderRoot ? { base: origin + prefix, target: rest } : { base: origin, target };
}
