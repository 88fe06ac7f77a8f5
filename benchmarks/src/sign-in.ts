// Whether a sign-in survives a minute of calls from many processes, while its tokens rotate every two seconds.
import { loadavg } from "node:os";
import { startPostgres } from "@toolrail/testing/postgres";
import { type Race, raceToRefresh } from "@toolrail/testing/sign-in-race";

async function report(name: string, race: Omit<Race, "seconds">): Promise<void> {
  const result = await raceToRefresh({ ...race, seconds: 60 });
  console.log(name, result, `Load average: ${loadavg()[0]?.toFixed(1)}`);
  if (!result.isSignedIn || result.revoked > 0) process.exitCode = 1;
}

await report("20 processes on SQLite", { processes: 20 });
const postgres = await startPostgres();
try {
  await report("2 replicas on PostgreSQL", { processes: 2, databaseUrl: await postgres.emptyUrl() });
} finally {
  await postgres.stop();
}
