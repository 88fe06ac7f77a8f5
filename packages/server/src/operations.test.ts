import { once } from "node:events";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { openHome } from "@toolrail/home";
import { cliIn, serve, tempFolder } from "@toolrail/testing";
import { connectMcp, SDK_LINES } from "@toolrail/testing/mcp";
import { expect, onTestFinished, test, vi } from "vitest";
import { AGENT, notesAt, OPERATOR, serverWith } from "./test-utils.ts";

const ADD = { tool: "notes_add", args: { text: "private words" }, idempotency_key: "k1" };
const patiently = { timeout: 50_000 };

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();

/** An API that holds its replies until it is released. */
async function slowApi() {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const api = await serve(() => released.then(() => ({ json: { id: "7" } })));
  return { ...api, release, received: () => vi.waitFor(() => expect(api.requests).toHaveLength(1), patiently) };
}

test.each(SDK_LINES)("a shutdown finishes a %s client's write, and takes no more", async (line) => {
  const api = await slowApi();
  const { url, close, send, logs } = await serverWith({ "catalog/notes.json": notesAt(api.url) });
  const { use } = await connectMcp(line, { url: `${url}/mcp`, token: AGENT });
  const result = use("call", ADD);
  await api.received();
  const closed = close();
  expect(
    await send("/health").then(
      ({ ok }) => ok,
      () => false,
    ),
  ).toBe(false);
  api.release();
  expect(await result).toMatchObject({ ok: true, data: { id: "7" } });
  await closed;
  expect(logs.at(-1)).toMatchObject({ event: "stopped", finished: true });
});

test("a write that outlasts the shutdown is recorded as unknown", async () => {
  const api = await slowApi();
  const files = { "catalog/notes.json": notesAt(api.url), "config.yaml": "server: { shutdown_seconds: 1 }" };
  const { url, close, home, logs } = await serverWith(files);
  const { use } = await connectMcp("2.x", { url: `${url}/mcp`, token: AGENT });
  use("call", ADD).catch(() => {});
  await api.received();
  await close();
  expect(logs.at(-1)).toMatchObject({ event: "stopped", finished: false });
  const reopened = openHome({ folder: home.paths.root, env: {} });
  onTestFinished(reopened.close);
  expect((await reopened.gateway.call(ADD)).error.code).toBe("OUTCOME_UNKNOWN");
});

test("calls to one API go on while another hangs", async () => {
  const [hanging, healthy] = [await slowApi(), await serve()];
  const { url } = await serverWith({
    "catalog/notes.json": notesAt(hanging.url),
    "catalog/memos.json": notesAt(healthy.url, "memos"),
  });
  const { use } = await connectMcp("1.x", { url: `${url}/mcp`, token: AGENT });
  const held = use("call", ADD);
  await hanging.received();
  expect(await use("call", { tool: "memos_add", args: ADD.args })).toMatchObject({ ok: true });
  hanging.release();
  expect(await held).toMatchObject({ ok: true });
});

test.each(SDK_LINES)("a %s client's call is a span under its request's, with no arguments", async (line) => {
  const { url, logs } = await serverWith({ "catalog/notes.json": notesAt((await serve()).url) });
  const { use } = await connectMcp(line, { url: `${url}/mcp`, token: AGENT });
  exporter.reset();
  await use("call", ADD);
  const spans = exporter.getFinishedSpans();
  const call = spans.find(({ name }) => name === "execute_tool notes_add");
  const request = spans.find((span) => span.spanContext().spanId === call.parentSpanContext.spanId);
  expect([request.name, call.attributes["toolrail.caller"]]).toEqual(["POST /mcp", "local"]);
  expect(logs.at(-1).trace_id).toBe(call.spanContext().traceId);
  expect(JSON.stringify([call.attributes, request.attributes, logs])).not.toContain("private words");
});

test("a caller cannot fill the log through a tool's name", async () => {
  const { url, logs } = await serverWith();
  const { use } = await connectMcp("2.x", { url: `${url}/mcp`, token: AGENT });
  await use("call", { tool: "x".repeat(5000) });
  expect(logs.at(-1)).toMatchObject({ event: "call", code: "UNKNOWN_TOOL", tool: "x".repeat(200) });
});

test("toolrail serve logs JSON, sends its spans to a collector, and exits cleanly at SIGTERM", async () => {
  const collector = await serve();
  const running = cliIn(tempFolder(), { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url })("serve", "--port", "0");
  onTestFinished(() => void running.child.kill("SIGKILL"));
  const { data } = JSON.parse(await once(running.child.stdout, "data"));
  const trace = "0af7651916cd43dd8448eb211c80319c";
  await fetch(`${data.url}/health`, { headers: { traceparent: `00-${trace}-b7ad6b7169203331-01` } });
  running.child.kill("SIGTERM");

  const { status, stderr } = await running;
  const events = stderr
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line).event);
  expect([status, events]).toEqual([0, ["listening", "stopping", "stopped"]]);
  expect(collector.requests[0].url).toBe("/v1/traces");
  expect(collector.requests[0].bytes.toString("hex")).toContain(trace);
});

test("health tells of a ledger that cannot be reached, and fails for it only if asked to", async () => {
  const { send } = await serverWith({
    "data/ledger.db": "This is not a database, and is long enough to be looked at.",
  });
  const { data } = await (await send("/health", { token: OPERATOR })).json();
  expect(data.status).toBe("degraded");
  expect(data.findings).toContainEqual({
    check: "database",
    status: "error",
    message: expect.stringContaining("ledger.db"),
  });
  expect([(await send("/health")).status, (await send("/health?writes")).status]).toEqual([200, 503]);
  expect((await (await serverWith()).send("/health?writes")).status).toBe(200);
});
