import { ToolrailError } from "@toolrail/error-shape";
import type { Host, LoopEngine } from "@toolrail/loop-runtime";
import type { TemporalSettings, WorkerOptions } from "@toolrail/loop-runtime/engine";
import { resolvePath } from "@toolrail/schema-core/files";
import { importOptional } from "../optional-package.ts";
import type { Parts } from "../parts.ts";

const ADAPTER = "@toolrail/temporal-adapter";

type Adapter = {
  openTemporalLoops(host: Host, settings: TemporalSettings): Promise<LoopEngine>;
  runWorker(host: Host, settings: TemporalSettings, options: WorkerOptions): Promise<void>;
};

async function readSettings({ config, credentials, paths }: Parts): Promise<TemporalSettings | undefined> {
  const { key_env, tls, ...temporal } = (await config()).temporal;
  const address = credentials("TOOLRAIL_TEMPORAL_ADDRESS") || temporal.address;
  if (!address) return undefined;
  const api_key = key_env && credentials(key_env);
  if (key_env && !api_key) {
    const message = `${key_env}, which temporal.key_env names, is not set`;
    throw new ToolrailError("TEMPORAL_UNAVAILABLE", message, `Set it, or put it in ${paths.env}.`);
  }
  const fromHome = (files: object) =>
    Object.fromEntries(Object.entries(files).map(([name, file]) => [name, resolvePath(file, paths.root)]));
  return { ...temporal, address, api_key, tls: typeof tls === "object" ? fromHome(tls) : tls };
}

const loadAdapter = ({ paths }: Parts) => importOptional<Adapter>(ADAPTER, paths, "Loops are set to run on Temporal");

/** The runs on Temporal, if this home selects it. */
export async function temporalLoops(parts: Parts, host: Host): Promise<LoopEngine | undefined> {
  const settings = await readSettings(parts);
  return settings && (await loadAdapter(parts)).openTemporalLoops(host, settings);
}

export async function temporalWorker(parts: Parts, host: Host, options: WorkerOptions): Promise<void> {
  const settings = await readSettings(parts);
  if (settings) return (await loadAdapter(parts)).runWorker(host, settings, options);
  const nextStep = "Set temporal.address in config.yaml, or TOOLRAIL_TEMPORAL_ADDRESS.";
  throw new ToolrailError("TEMPORAL_UNAVAILABLE", "A worker takes its steps from Temporal, and none is set", nextStep);
}
