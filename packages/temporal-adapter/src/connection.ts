import { Client, Connection, isGrpcServiceError } from "@temporalio/client";
import { ToolrailError } from "@toolrail/error-shape";
import { connectionOptions, type Settings } from "./settings.ts";

/** The time-out of each try. A query is retried because it is lost if the worker or server that had it dies. */
const TIMEOUT_SECONDS = [3, 5, 12];

export async function connect(settings: Settings): Promise<Client> {
  const { namespace } = settings;
  const access = connectionOptions(settings);
  let connection: Connection | undefined;
  try {
    connection = Connection.lazy({ ...access, connectTimeout: "5 seconds" });
    await connection.ensureConnected();
    await connection.workflowService.describeNamespace({ namespace });
    return new Client({ connection, namespace });
  } catch (error) {
    await connection?.close();
    throw unavailable(settings, error);
  }
}

export function unavailable({ address, api_key }: Settings, error: unknown): ToolrailError {
  // The SDK's own message is the same for a refused key as for a server that is down.
  const { message } = [(error as Error).cause].find(isGrpcServiceError) ?? (error as Error);
  // A server that turns a key down may quote it.
  const cause = api_key ? message.replaceAll(api_key, "[masked]") : message;
  const nextStep = "Start it, or correct temporal in config.yaml.";
  return new ToolrailError("TEMPORAL_UNAVAILABLE", `Temporal at ${address} cannot be used: ${cause}`, nextStep);
}

/**
 * Sends a request with a time-out and retries, so it must be safe to repeat. Throws `TEMPORAL_UNAVAILABLE` if there is
 * no answer.
 */
export async function withTimeout<Value>(client: Client, request: () => Promise<Value>): Promise<Value> {
  let cause = "";
  for (const seconds of TIMEOUT_SECONDS) {
    try {
      return await client.withDeadline(Date.now() + seconds * 1000, request);
    } catch (error) {
      const grpcError = [error, (error as Error).cause].find(isGrpcServiceError);
      if (!grpcError) throw error;
      cause = grpcError.details;
    }
  }
  const nextStep = "See that Temporal and toolrail loop worker are running. No run is lost meanwhile.";
  throw new ToolrailError("TEMPORAL_UNAVAILABLE", `Temporal gave no answer: ${cause}`, nextStep);
}
