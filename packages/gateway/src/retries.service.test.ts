import { startPostgres } from "@toolrail/testing/postgres";
import { afterAll, beforeAll } from "vitest";
import { retryTests } from "../test/retries.ts";

let server: Awaited<ReturnType<typeof startPostgres>>;
beforeAll(async () => {
  server = await startPostgres();
});
afterAll(() => server?.stop());

retryTests(() => server.emptyUrl());
