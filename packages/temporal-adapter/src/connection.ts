import { Client, Connection, isGrpcServiceError } from "@temporalio/client";
import { ToolrailError } from "@toolrail/error-shape";
import type { TemporalSettings } from "@toolrail/loop-runtime/engine";

const PATIENCE_MILLISECONDS = 20_000;

export async function connect({ address, namespace }: TemporalSettings): Promise<Client> {
  const connection = Connection.lazy({ address, connectTimeout: "5 seconds" });
  try {
    await connection.ensureConnected();
    await connection.workflowService.describeNamespace({ namespace });
    return new Client({ connection, namespace });
  } catch (error) {
    await connection.close();
    const message = `Temporal at ${address} cannot be used: ${(error as Error).message}`;
    throw new ToolrailError("TEMPORAL_UNAVAILABLE", message, "Start it, or correct temporal in config.yaml.");
  }
}

/** Gives up on a request that Temporal, or the worker that a query needs, does not answer. */
export async function promptly<Value>(client: Client, request: () => Promise<Value>): Promise<Value> {
  try {
    return await client.withDeadline(Date.now() + PATIENCE_MILLISECONDS, request);
  } catch (error) {
    const fault = [error, (error as Error).cause].find(isGrpcServiceError);
    if (!fault) throw error;
    const nextStep = "See that Temporal and toolrail loop worker are running. No run is lost meanwhile.";
    throw new ToolrailError("TEMPORAL_UNAVAILABLE", `Temporal gave no answer: ${fault.details}`, nextStep);
  }
}
