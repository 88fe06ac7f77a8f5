import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { credentialUses, readSettingsTargets, withSteps } from "@toolrail/catalog";
import { failure, toFailure } from "@toolrail/error-shape";
import type { Gateway, Result } from "@toolrail/gateway";
import { isHttp, type Tool } from "@toolrail/schema-core";
import { isTask } from "@toolrail/schema-core/calls";
import { formatProblem, resolvePath } from "@toolrail/schema-core/files";
import { credentialSource } from "@toolrail/schema-core/http";
import { homeKeys, SECRET_KEY } from "@toolrail/schema-core/secrets";
import { checkStores } from "./database/check.ts";
import { describeSizes, measureFiles, measureFreeSpace } from "./database/disk-use.ts";
import type { Parts } from "./parts.ts";
import { absentFolders, configWarnings } from "./settings/config.ts";
import { readEnvFile } from "./settings/env-file.ts";
import { keyVariable } from "./settings/models-format.ts";
import { findUnmatchedPatterns } from "./unmatched-patterns.ts";

/** The result of one of `doctor`'s checks. */
export type Finding = { check: string; status: "ok" | "warning" | "error"; message: string };

type Note = [status: Finding["status"], message: string];

const CHECKS: Record<string, (parts: Parts, gateway: Gateway) => Promise<Note[]>> = {
  async node() {
    const isRecent = process.versions.node.localeCompare("20.19", "en", { numeric: true }) >= 0;
    return [isRecent ? ["ok", process.version] : ["error", `${process.version} is older than 20.19`]];
  },

  async home({ paths }) {
    // Only a write shows that the disk is full.
    const probe = join(paths.root, `.doctor-${randomUUID()}`);
    mkdirSync(paths.root, { recursive: true, mode: 0o700 });
    try {
      writeFileSync(probe, "\n");
    } catch (error) {
      throw Object.assign(error as Error, { path: paths.root });
    } finally {
      if (existsSync(probe)) rmSync(probe);
    }
    return [["ok", paths.root]];
  },

  async config({ config, paths }) {
    const problems = [...absentFolders(await config()), ...(await configWarnings(paths))];
    return problems.length > 0
      ? problems.map((problem) => [problem.severity, formatProblem(problem)])
      : [["ok", "valid"]];
  },

  async env({ paths }) {
    if (!existsSync(paths.env)) return [];
    const notes = readEnvFile(paths.env).errors.map((error): Note => ["warning", formatProblem(error)]);
    const isShared = process.platform !== "win32" && statSync(paths.env).mode & 0o077;
    return [...notes, isShared ? ["warning", `other users can read ${paths.env}; chmod 600 it`] : ["ok", paths.env]];
  },

  async catalog({ index }) {
    const namespaces = await index.namespaces();
    const errors = (await index.problems()).filter(({ severity }) => severity === "error");
    return [
      ...namespaces.map(({ name, tools }): Note => ["ok", `${name}: ${tools} tools`]),
      ...(namespaces.length === 0 ? [["warning", "empty; add an API with toolrail add"] as Note] : []),
      ...errors.slice(0, 10).map((problem): Note => ["error", formatProblem(problem)]),
    ];
  },

  async services(parts) {
    const { index, currentVariables, paths } = parts;
    const notes: Note[] = [];
    for (const { name, file, tools: limit } of await index.namespaces()) {
      const tools = await index.list({ namespace: name, limit });
      const fetching = await readSettingsTargets(parts, file);
      const used = tools.filter(isTask).flatMap(({ binding }) => binding.uses);
      const inner = await Promise.all(used.map((tool) => index.lookup(tool, { isInner: true })));
      const uses = credentialUses(withSteps(tools, inner), currentVariables().getIfValid, fetching);
      for (const { variable, is_set, is_required, sent_to } of uses) {
        const source = credentialSource(variable);
        if (source) notes.push(["ok", `${name}: its credential comes from a ${source}`]);
        else if (is_set) notes.push(["ok", `${name}: ${variable} is set, and goes to ${sent_to.join(", ")}`]);
        else if (is_required) notes.push(["warning", `${name}: set ${variable} in ${paths.env}`]);
      }
      notes.push(...settingsNotes(name, tools));
    }
    return notes;
  },

  async models({ config, currentVariables, paths }) {
    return Object.entries((await config()).models).map(([name, entry]): Note => {
      const variable = keyVariable(entry);
      if (variable && !currentVariables().getIfValid(variable))
        return ["warning", `${name}: set ${variable} in ${paths.env}`];
      return ["ok", `${name}: ${entry.model} at ${entry.base_url ?? entry.provider}, with ${variable ?? "no key"}`];
    });
  },

  async policy(parts) {
    return (await findUnmatchedPatterns(parts)).map((message) => ["warning", message]);
  },

  async secrets({ config, currentVariables, paths }) {
    const { callers, webhooks } = await config();
    const wanted = [
      ...Object.entries(callers).map(([name, { token_env }]) => [`the caller ${name}`, token_env]),
      ...Object.entries(callers).map(([name, { person_token_env }]) => [`the person of ${name}`, person_token_env]),
      ...Object.entries(webhooks).map(([name, { secret_env }]) => [`the webhook ${name}`, secret_env]),
    ];
    return wanted
      .filter(([, variable]) => variable && !currentVariables().getIfValid(variable))
      .map(([owner, variable]) => ["warning", `${owner}: set ${variable} in ${paths.env}`]);
  },

  async loops({ config, paths }) {
    const { a2a, webhooks } = await config();
    const files = [...Object.values(a2a.loops), ...Object.values(webhooks)].map(({ loop }) =>
      resolvePath(loop, paths.root),
    );
    return files.filter((file) => !existsSync(file)).map((file) => ["error", `the loop file ${file} does not exist`]);
  },

  async selections({ config }) {
    const { selections, callers, oauth } = await config();
    return Object.entries({ ...callers, ...(oauth && { oauth }) })
      .filter(([, { selection }]) => selection !== undefined && !Object.hasOwn(selections, selection))
      .map(([caller, { selection }]) => ["error", `the selection ${selection} of ${caller} is not under selections`]);
  },

  async database({ database, paths }) {
    const errors = await checkStores(database, paths.data);
    if (errors.length > 0) return errors.map(({ message, next_step }) => ["error", `${message}. ${next_step}`]);
    return [["ok", database.stores.ledger.isRemote ? "PostgreSQL answers" : "SQLite, in the home"]];
  },

  async disk({ database, paths }) {
    const { text, isLow } = measureFreeSpace(existsSync(paths.data) ? paths.data : paths.root);
    const used = `the home's stores use ${describeSizes(measureFiles(paths))}`;
    const files: Note = isLow
      ? ["warning", `${used}, and only ${text} is free`]
      : ["ok", `${used}, and ${text} is free`];
    // The check of the database reports why it cannot be reached.
    const tables = await database.measureTables().catch(() => undefined);
    return tables ? [files, ["ok", `the tables in PostgreSQL use ${describeSizes(tables)}`]] : [files];
  },

  async secret_key({ paths, credentials, database }) {
    // It throws for a key that cannot be used.
    homeKeys(paths.root, credentials).all();
    if (!database.stores.ledger.isRemote || credentials(SECRET_KEY)) return [];
    return [["warning", `${SECRET_KEY} is not set, so other replicas cannot read the secrets that this one stores`]];
  },

  async writes(_, { operator }) {
    const found = await operator.history({ unsettled: true });
    if (!found.ok) return [["error", found.error.message]];
    return (found.data ?? []).map(({ write_id, tool, state }) => [
      "warning",
      `${write_id} (${tool}) is ${state}; see toolrail history --unsettled`,
    ]);
  },
};

function settingsNotes(namespace: string, tools: Tool[]): Note[] {
  const reasons = new Set(
    tools.flatMap(({ disabled }) => (disabled ? `${disabled.reason}. ${disabled.next_step}` : [])),
  );
  const absent = Object.values(tools.find(isHttp)?.binding.tls ?? {}).filter((file) => !existsSync(file));
  return [
    ...[...reasons].map((reason): Note => ["warning", `${namespace}: ${reason}`]),
    ...absent.map((file): Note => ["error", `${namespace}: the TLS file ${file} does not exist`]),
  ];
}

/** Whether two messages report the same problem, which they do if one only adds advice to the other. */
const isSame = (one: string, other: string) => `${one}. `.startsWith(`${other}. `) || other.startsWith(`${one}. `);

/** Checks the set-up. It connects to no host except the database. */
export async function doctor(parts: Parts, gateway: Gateway): Promise<Result<Finding[]>> {
  const findings: Finding[] = [];
  for (const [check, run] of Object.entries(CHECKS)) {
    const notes = await run(parts, gateway).catch((error): Note[] => [["error", toFailure(error).error.message]]);
    // A broken file fails every check that needs it, so report each problem once.
    const fresh = notes.filter(([, message]) => !findings.some((finding) => isSame(finding.message, message)));
    findings.push(...fresh.map(([status, message]) => ({ check, status, message })));
  }
  const error = findings.find(({ status }) => status === "error");
  return error
    ? failure("UNHEALTHY", error.message, "Fix each error, then run toolrail doctor again.", { findings })
    : { ok: true, data: findings };
}
