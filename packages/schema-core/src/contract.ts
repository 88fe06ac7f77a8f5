import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { isPlaceholder } from "@toolrail/error-shape";
import { exampleFor } from "./arguments/example.ts";
import { findIssues } from "./arguments/validate.ts";
import type { Executor } from "./executor.ts";
import type { Outcome, Source } from "./interfaces.ts";
import type { Args, Tool } from "./tool.ts";

/**
 * What every source must do, as checks by name for any test runner: `test(name, check)` for each entry.
 * `setUp` gives the source, and a file from which it makes at least one tool.
 */
export function sourceContract(
  setUp: () => Promise<{ source: Source; file: string }>,
): Record<string, () => Promise<void>> {
  const load = async () => {
    const { source, file } = await setUp();
    return source.load(file);
  };
  return {
    "makes tools with valid, distinct names in one namespace": async () => {
      const { namespace, tools, problems } = await load();
      assert.deepEqual(
        problems.filter(({ severity }) => severity === "error"),
        [],
      );
      assert.ok(tools.length > 0);
      assert.equal(new Set(tools.map(({ name }) => name)).size, tools.length);
      for (const tool of tools) {
        assert.equal(tool.namespace, namespace);
        assert.ok(tool.name.startsWith(`${namespace}_`));
        assert.match(tool.name, /^[A-Za-z0-9_-]{1,64}$/);
      }
    },
    "makes plain data, the same each time": async () => {
      const { source, file } = await setUp();
      assert.deepEqual(JSON.parse(JSON.stringify((await source.load(file)).tools)), (await source.load(file)).tools);
    },
    "gives each tool an object of arguments whose references resolve": async () => {
      for (const { input } of (await load()).tools) {
        assert.equal(input.type, "object");
        assert.equal(typeof input.properties, "object");
        for (const [, name = ""] of JSON.stringify(input).matchAll(/"\$ref":"(?:#\/\$defs\/)?([^"]*)"/g)) {
          assert.ok(input.$defs?.[name], `${name} is not in $defs`);
        }
        assert.deepEqual(findIssues(input, exampleFor({ input }), isPlaceholder), []);
      }
    },
    "reports a broken or missing file by name, and does not throw": async () => {
      const { source, file } = await setUp();
      const folder = await mkdtemp(join(tmpdir(), "contract-"));
      try {
        const broken = join(folder, basename(file));
        await writeFile(broken, "{ ]\u0000");
        for (const path of [broken, join(folder, "absent", basename(file))]) {
          const { tools, problems } = await source.load(path);
          assert.deepEqual(tools, []);
          assert.ok(problems.some((problem) => problem.severity === "error" && problem.file === path));
        }
      } finally {
        await rm(folder, { recursive: true });
      }
    },
  };
}

/** A tool, and the arguments to run it with. */
export type Call = [tool: Tool, args: Args];

/** An executor, and a call for each way that things can go. */
export type ExecutorCases = {
  executor: Executor;
  succeeds: Call;
  /** A call that the other side turns down. */
  isRefused: Call;
  /** A write that the other side receives and never answers. */
  hangs: Call;
  /** Resolves once the other side has received `hangs`. */
  hangReceived: Promise<unknown>;
  /** A call whose reply repeats `secret`, the credential that it was sent with. Left out if it sends none. */
  echoes?: Call;
  secret?: string;
};

/** What every executor must do, as checks by name for any test runner. `setUp` is called afresh for each. */
export function executorContract(setUp: () => Promise<ExecutorCases>): Record<string, () => Promise<void>> {
  const deliveryOf = (outcome: Outcome) => {
    assert.ok(!outcome.ok);
    for (const field of ["code", "message", "next_step"]) assert.ok(outcome.error[field], `${field} is missing`);
    return outcome.delivery;
  };
  return {
    "returns a reply as plain data": async () => {
      const { executor, succeeds } = await setUp();
      const outcome = await executor.execute(...succeeds);
      assert.ok(outcome.ok);
      assert.deepEqual(JSON.parse(JSON.stringify(outcome)), outcome);
    },
    "previews a call as plain data, without its credential": async () => {
      const { executor, succeeds, secret } = await setUp();
      const preview = await executor.preview(...succeeds);
      assert.ok(preview.ok);
      const text = JSON.stringify(preview);
      assert.ok(!secret || !text.includes(secret));
    },
    "reports a refusal in the error shape": async () => {
      const { executor, isRefused } = await setUp();
      assert.equal(deliveryOf(await executor.execute(...isRefused)), "refused");
    },
    "sends nothing for a call that is already cancelled": async () => {
      const { executor, hangs } = await setUp();
      assert.equal(deliveryOf(await executor.execute(...hangs, { signal: AbortSignal.abort() })), "not_sent");
    },
    "says that a write cancelled in flight may have happened": async () => {
      const { executor, hangs, hangReceived } = await setUp();
      const controller = new AbortController();
      const pending = executor.execute(...hangs, { signal: controller.signal });
      await hangReceived;
      controller.abort();
      const outcome = await pending;
      assert.equal(deliveryOf(outcome), "unknown");
      assert.equal(!outcome.ok && outcome.error.safe_to_retry, false);
    },
    "masks a credential that the reply repeats": async () => {
      const { executor, echoes, secret } = await setUp();
      if (!echoes || !secret) return assert.equal(echoes ?? secret, undefined, "echoes and secret go together");
      const outcome = await executor.execute(...echoes);
      assert.ok(outcome.ok);
      assert.ok(!JSON.stringify(outcome).includes(secret));
    },
  };
}
