import { serve, tempFolder } from "@toolrail/testing";
import { openHome } from "@toolrail/testing/home";
import { expect, onTestFinished, test } from "vitest";

const json = (value) => ({ json: value });
const typed = (type, body) => ({ headers: { "content-type": type }, body });
const page = (title, body = "<p>Text</p>") =>
  typed("text/html", `<!DOCTYPE html><html><head><title>${title}</title></head><body>${body}</body></html>`);
const LOGIN = page("Acme", '<form><input name="user"><input type="password"></form>');
const PNG = Buffer.from("89504e470d0a1a0a0000000d49484452", "hex");

const EMPTY = {
  blankArray: json([]),
  blankObject: json({}),
  nothing: json(null),
  blankString: json(""),
  shell: json({ items: [], total: 0 }),
  wideShell: json({ results: [], page: 1, per_page: 20, region: "eu", links: { self: "/x" }, has_more: false }),
  namedShell: json({ ok: true, users: [], total_users: 0 }),
  nestedShell: json({ data: { search: { edges: [], pageInfo: { hasNextPage: false } } } }),
  offsetShell: json({ startAt: 0, maxResults: 50, total: 0, issues: [] }),
  flaggedShell: json({ content: [], totalElements: 0, totalPages: 0, first: true, last: true, empty: true }),
  listNamedLikeCount: json({ success: true, numbers: [] }),
  nullNamedLikeCount: json({ ok: true, account: null }),
  blankXml: typed("application/xml", '<?xml version="1.0"?>\n<orders xmlns="urn:shop">\n</orders>'),
  closedXml: typed("text/xml", "<orders/>"),
  pageWithoutList: json({ page: 1, limit: 10, total: 0 }),
  nullData: json({ success: true, data: null }),
  allNull: json({ name: null, email: null }),
  hollowItems: json([{}, null]),
  selectedAway: [json({ name: "Ada" }), undefined, { select: "nmae" }],
  noBody: {},
  noContent: { status: 204 },
  whiteSpace: typed("text/plain", " \n"),
};

const BROKEN = {
  errorText: [json({ error: "Invalid API key" }), "ERROR_BODY"],
  errorObject: [json({ error: { code: 7, message: "No" }, request_id: "r1" }), "ERROR_BODY"],
  graphqlErrors: [json({ data: null, errors: [{ message: "No" }] }), "ERROR_BODY"],
  notOk: [json({ ok: false, error: "missing_scope", needed: "read" }), "ERROR_BODY"],
  noSuccess: [json({ success: false, message: "It broke" }), "ERROR_BODY"],
  errorState: [json({ status: "error", message: "It broke" }), "ERROR_BODY"],
  codeInBody: [json({ code: 500, message: "It broke" }), "ERROR_BODY"],
  bareMessage: [json({ message: "Not Found" }), "ERROR_BODY"],
  errorAsResult: [json({ status: "0", message: "NOTOK", result: "Wrong key" }), "ERROR_BODY"],
  rpcError: [json({ jsonrpc: "2.0", id: 1, error: { code: -32601, message: "No" } }), "ERROR_BODY"],
  wrappedError: [json({ response: { error: "No" } }), "ERROR_BODY"],
  listedError: [json([{ errorCode: "INVALID_SESSION", message: "No" }]), "ERROR_BODY"],
  mislabelledError: [typed("text/html", '{"error": "No"}'), "ERROR_BODY"],
  selectedError: [json({ error: "No" }), "ERROR_BODY", { select: "items" }],
  plainError: [typed("text/plain", "Error: no database"), "ERROR_BODY"],
  stackTrace: [typed("text/plain", "TypeError: x is undefined\n    at run (app.js:1)"), "ERROR_BODY"],
  xmlError: [typed("text/xml", '<?xml version="1.0"?><Error><Code>No</Code></Error>'), "ERROR_BODY"],
  errorPage: [page("502 Bad Gateway"), "ERROR_BODY"],
  loginForm: [LOGIN, "LOGIN_PAGE"],
  signInPage: [page("Sign in to Acme"), "LOGIN_PAGE"],
  loginAsJson: [typed("application/json", LOGIN.body), "LOGIN_PAGE"],
  loginAsImage: [typed("image/png", LOGIN.body), "LOGIN_PAGE"],
  toLogin: [{ status: 302, headers: { location: "/loginForm" } }, "LOGIN_PAGE"],
  appShell: [page("Acme", '<div id="root"></div><script src="/app.js"></script>'), "WEB_PAGE"],
  pageForJson: [page("Acme"), "WEB_PAGE", { output: { type: "object" } }],
  cutJson: [typed("application/json", '{"items": [{"id": 1'), "BROKEN_JSON"],
  notFound: [{ status: 404 }, "ERROR_STATUS"],
  serverError: [{ status: 500, json: { id: 1 } }, "ERROR_STATUS"],
  redirectLoop: [{ status: 302, headers: { location: "/redirectLoop" } }, "ERROR_STATUS"],
  cutOff: [(response) => void response.destroy(), "NO_ANSWER"],
  hangs: [() => undefined, "TIMEOUT"],
};

const HEALTHY = {
  zero: json(0),
  no: json(false),
  word: json("pong"),
  zeros: json([0, 0]),
  countOfZero: json({ count: 0 }),
  totalOfZero: json({ total: 0 }),
  countAndNull: json({ unread_count: 0, latest: null }),
  balance: json({ balance: 0, currency: "EUR" }),
  wrappedZero: json({ success: true, data: { count: 0 } }),
  wrappedFalse: json({ result: false, error: null }),
  flag: json({ enabled: false }),
  invalidInput: json({ valid: false, errors: ["Too short"] }),
  health: json({ status: "ok" }),
  justOk: json({ ok: true }),
  noErrors: json({ data: [{ id: 1 }], errors: [], error_code: "0" }),
  errorCount: json({ errors: 3, warnings: 0 }),
  someErrors: json({ data: { user: "ada" }, errors: [{ message: "No avatar" }] }),
  failedJob: json({ id: 7, status: "failed", error: "Disk full", ok: false }),
  jobState: json({ status: "failed" }),
  errorLog: json([
    { level: "error", message: "Not found" },
    { level: "error", message: "Forbidden" },
  ]),
  accountAndList: json({ account: { plan: "free" }, items: [] }),
  verdictAndList: json({ valid: true, violations: [], total: 0 }),
  xmlAttribute: typed("text/xml", '<health state="up"/>'),
  blankField: json({ id: 7, items: [] }),
  plainText: typed("text/plain", "All good"),
  textZero: typed("text/plain", "0"),
  textOnErrors: typed("text/plain", "Error handling is covered in chapter 3."),
  logLine: typed("text/plain", "[12:00] started"),
  table: typed("text/csv", "error,count\ntimeout,0\n"),
  feed: typed("application/xml", "<feed><entry>Log in with a passkey</entry></feed>"),
  article: page("Release notes", '<a href="/login">Log in</a><p>Text</p>'),
  image: typed("image/png", PNG),
  drawing: typed("image/svg+xml", '<svg xmlns="http://www.w3.org/2000/svg"><rect/></svg>'),
  bigId: typed("application/json", "9007199254740993"),
  large: json(Array.from({ length: 4000 }, (_, id) => ({ id }))),
  moved: { status: 301, headers: { location: "/zero" } },
  check: [{ status: 204 }, undefined, { description: "Check whether it is starred" }],
  headOnly: [{}, undefined, { method: "HEAD" }],
};

const UNPROVEN = {
  unauthorized: [{ status: 401 }, "NO_CREDENTIAL"],
  forbidden: [{ status: 403 }, "FORBIDDEN"],
  quota: [{ status: 403, headers: { "x-ratelimit-remaining": "0" } }, "RATE_LIMITED"],
  tooMany: [{ status: 429, headers: { "retry-after": "0" } }, "RATE_LIMITED"],
};

/** Grades one tool for each case, and gives each one's pretest and its code. */
async function pretestsOf(cases, { examples, ...service } = {}) {
  const entries = Object.entries(cases).map(([name, entry]) => [name, [entry].flat()]);
  const byPath = new Map(entries.map(([name, [reply]]) => [`/${name}`, reply]));
  const { url } = await serve((request, response) => {
    const reply = byPath.get(request.url);
    return typeof reply === "function" ? reply(response) : reply;
  });
  const tools = entries.map(([name, [, , fields]]) => [
    name,
    { description: name, method: "GET", path: `/${name}`, examples, ...fields },
  ]);
  const file = { namespace: "t", base_url: url, tools: Object.fromEntries(tools), ...service };
  const home = openHome({ folder: tempFolder({ "catalog/t.json": file }), env: {} });
  onTestFinished(home.close);
  const { data } = await home.grade("t", { requests_per_second: 1000, concurrency: 8 });
  return Object.fromEntries(data.map(({ name, pretest, evidence }) => [name.slice(2), `${pretest} ${evidence.code}`]));
}

const expecting = (cases, pretest, usual) =>
  Object.fromEntries(Object.entries(cases).map(([name, entry]) => [name, `${pretest} ${entry[1] ?? usual}`]));

test.each([[[{}]], [undefined]])("no false pass and no false fail, with the examples %j", async (examples) => {
  const { hangs: _, ...broken } = BROKEN;
  expect(await pretestsOf({ ...EMPTY, ...broken, ...HEALTHY, ...UNPROVEN }, { examples })).toEqual({
    ...(examples ? expecting(EMPTY, "failed", "EMPTY_REPLY") : expecting(EMPTY, "not_run", "NO_DATA")),
    ...expecting(broken, "failed"),
    ...expecting(HEALTHY, "passed", "DATA"),
    ...expecting(UNPROVEN, "not_run"),
  });
});

test("a tool that never answers fails", async () => {
  expect(await pretestsOf({ hangs: BROKEN.hangs }, { timeout_seconds: 0.1 })).toEqual({ hangs: "failed TIMEOUT" });
});
