import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cliIn, serve, tempFolder } from "@toolrail/testing";
import { expect, test } from "vitest";

test("grade prints each tool's grade, writes its reports, and fails a build only when told to", async () => {
  const { url } = await serve((request) => (request.url === "/cities/7" ? { json: { id: 7 } } : { status: 404 }));
  const city = {
    description: "Fetch one city",
    method: "GET",
    path: "/cities/{id}",
    params: { id: { type: "integer" } },
  };
  const tools = { city, map: { description: "Draw the map", method: "GET", path: "/map" } };
  const home = tempFolder({ "catalog/geo.json": { namespace: "geo", base_url: url, tools } });
  const toolrail = cliIn(home);

  const first = await toolrail("grade", "geo", "--value", "id=7", "--html", join(home, "out/grades.html"));
  expect(first.status).toBe(0);
  expect(first.result.data).toMatchObject([
    { name: "geo_city", grade: "B", pretest: "passed", findings: [{ code: "UNDOCUMENTED_PARAMETER" }] },
    { name: "geo_map", grade: "F", pretest: "failed", findings: [{ code: "ERROR_STATUS" }] },
  ]);
  expect(readFileSync(join(home, "out/grades.html"), "utf8")).toContain("geo_map");

  const second = await toolrail("grade", "geo", "--fail-under", "c", "--junit", join(home, "out/grades.xml"));
  expect(second).toMatchObject({ status: 1, result: { error: { code: "GRADE_TOO_LOW" }, data: [{}, {}] } });
  expect(readFileSync(join(home, "out/grades.xml"), "utf8")).toContain('failures="1"');
  expect((await toolrail("grade", "geo", "--value", "id")).status).toBe(2);
});
