import { unescape as decodePercents } from "node:querystring";
import { isRecord, viewSchema } from "@toolrail/error-shape";
import { type Args, type HttpTool, isHttp, MASK, type Reply, type Tool } from "@toolrail/schema-core";
import { pathArguments } from "@toolrail/schema-core/http";
import { admit } from "../pipeline/admit.ts";
import type { RequestContext } from "../pipeline/types.ts";

const MAX_CANDIDATES = 1000;
const JOB = /task|job|operation|status|execution|run|progress/i;
const JOB_LINK = /^(status|job|task|operation|monitor|poll(ing)?|self)_?(ur[il]|link|href)$|^(href|url|location)$/i;

/** The call that reports on a job. */
export type JobCall = { tool: string; args: Args };

/** Finds the read that reports on an accepted job: by the address that the reply gives, or else by the job's id. */
export async function findJob(
  context: RequestContext,
  tool: Tool,
  { location, data }: Partial<Reply>,
): Promise<JobCall | undefined> {
  if (!isHttp(tool)) return undefined;
  const body = isRecord(data) ? data : {};
  const links = Object.entries(body).flatMap(([key, value]) => (JOB_LINK.test(key) ? [value] : []));
  const { base_url } = tool.binding;
  const urls = [location, ...links].flatMap((link) =>
    typeof link === "string" && URL.canParse(link, base_url) ? [new URL(link, base_url)] : [],
  );
  // The reads with the most fixed text come first, so that /jobs/{id} wins over /{kind}/{id}.
  const fixedLength = ({ binding }: HttpTool) => binding.path.replace(/\{[^}]*\}/g, "").length;
  const reads = (await loadReads(context, tool.namespace)).sort((a, b) => fixedLength(b) - fixedLength(a));
  const matchers = [
    ...urls.map((url) => (read: HttpTool) => byAddress(read, url)),
    (read: HttpTool) => byId(read, body),
  ];
  for (const match of matchers) {
    for (const read of reads) {
      const args = match(read);
      if (args && (await admit(context, read.name, true)).ok) return { tool: read.name, args: toInput(read, args) };
    }
  }
  return undefined;
}

async function loadReads({ catalog }: RequestContext, namespace: string): Promise<HttpTool[]> {
  const names = [...(await catalog.names(namespace))].sort((a, b) => Number(JOB.test(b)) - Number(JOB.test(a)));
  const tools = await Promise.all(names.slice(0, MAX_CANDIDATES).map((name) => catalog.lookup(name)));
  return tools.filter((tool): tool is HttpTool => tool?.effect === "read" && isHttp(tool));
}

/** Only the path and query are used, so the call goes to the tool's own origin whatever the reply says. */
function byAddress({ binding }: HttpTool, url: URL): Args | undefined {
  if (!URL.canParse(binding.base_url)) return undefined;
  const names = pathArguments(binding);
  const template = (new URL(binding.base_url).pathname.replace(/\/$/, "") + binding.path).replace(/\/$/, "");
  const pattern = template.split(/\{[^}]*\}/).map((text, index) => {
    const parameter = binding.parameters.find(({ argument }) => argument === names[index - 1]);
    const value = parameter?.allow_slashes || parameter?.allow_reserved ? "(.+)" : "([^/]+)";
    return (index > 0 ? value : "") + text.replace(/[^\w/]/g, "\\$&");
  });
  const values = new RegExp(`^${pattern.join("")}/?$`, "i").exec(url.pathname)?.slice(1);
  if (!values) return undefined;
  const query = binding.parameters.flatMap(({ name, argument, in: place }) => {
    const value = place === "query" && url.searchParams.get(name);
    return value && value !== MASK ? [[argument, value]] : [];
  });
  return Object.fromEntries([...query, ...names.map((name, index) => [name, decodePercents(values[index] ?? "")])]);
}

/** Matches `taskUid` or `{ task: { id } }` to /tasks/{uid}, and the name `operations/7` to a tool that gets operations. */
function byId({ name, binding }: HttpTool, body: Record<string, unknown>): Args | undefined {
  const [argument, ...others] = pathArguments(binding);
  if (!argument || others.length > 0 || !/\}\/?$|\}\/status$/.test(binding.path)) return undefined;
  if (/(^|\/)operations\//.test(String(body.name)) && /operations?_?get|get_?operation/i.test(name))
    return { [argument]: /operations\/\{/.test(binding.path) ? String(body.name).split("/").at(-1) : body.name };
  const kind = /\/_?([a-z]+?)s?\/\{/i.exec(binding.path)?.[1]?.toLowerCase();
  if (!kind || !JOB.test(kind)) return undefined;
  const own = new RegExp(`^${kind}[_-]?(u?u?id)?$`, "i");
  const named = Object.entries(body).find(([key]) => own.test(key))?.[1];
  // A bare `id` may be the object's, so it counts only beside a state.
  const bare = /^(task|job|operation)$/.test(kind) && (body.status ?? body.state) ? (body.id ?? body.uid) : undefined;
  const id = isRecord(named) ? named.id : (named ?? bare);
  return typeof id === "string" || typeof id === "number" ? { [argument]: id } : undefined;
}

/** Gives each value its argument's type, and leaves out those that the schema file pins. */
function toInput({ input }: Tool, args: Args): Args {
  const entries = Object.entries(args).filter(([name]) => Object.hasOwn(input.properties, name));
  return Object.fromEntries(
    entries.map(([name, value]) => {
      const { types } = viewSchema(input).child(name);
      const isNumber = !types.includes("string") && /^\d{1,15}$/.test(String(value));
      return [name, isNumber ? Number(value) : String(value)];
    }),
  );
}
