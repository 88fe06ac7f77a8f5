import { openHome } from "@toolrail/home";
import { clean, output, print, wholeNumber } from "@toolrail/terminal";
import { type Command, Option } from "commander";
import { descriptionView, hitsView, listView, passagesView } from "../views/tools.ts";
import { withHome } from "../with-home.ts";

type Selecting = { selection?: string };

const SUBJECT = ["--subject <words>", "only the tools whose names have these words"] as const;

export function addBrowseCommands(program: Command): void {
  const browsing = (name: string) =>
    program.command(name).option("--selection <name>", "use only the tools of this selection");

  browsing("search")
    .description("find tools by saying what you want to do")
    .argument("<query...>", "in plain words")
    .option("--limit <count>", "how many hits, up to 100", wholeNumber, 5)
    .option("--namespace <name>", "look only in this namespace")
    .option(...SUBJECT)
    .addOption(new Option("--docs", "search the catalog's Markdown files instead").conflicts(["namespace", "subject"]))
    .action(
      (
        words: string[],
        {
          selection,
          docs,
          ...options
        }: Selecting & { limit: number; namespace?: string; subject?: string; docs?: boolean },
      ) => {
        const request = { query: words.join(" "), ...options };
        if (docs) return withHome(({ gateway }) => gateway.library.search(request, { selection }), passagesView);
        return withHome(({ gateway }) => gateway.search(request, { selection }), hitsView);
      },
    );

  browsing("list")
    .description("list tools, a page at a time")
    .argument("[namespace]", "only this API's")
    .option("--limit <count>", "how many on a page, up to 100", wholeNumber)
    .option(...SUBJECT)
    .action(
      (namespace: string | undefined, { selection, ...options }: Selecting & { limit?: number; subject?: string }) =>
        withHome(({ gateway }) => gateway.list({ namespace, ...options }, { selection }), listView),
    );

  browsing("describe")
    .description("show a tool's whole input schema")
    .argument("<tool>", "its name, as search gives it")
    .action((tool: string, { selection }: Selecting) =>
      withHome(({ gateway }) => gateway.describe(tool, { selection }), descriptionView),
    );

  browsing("types")
    .description("print TypeScript declarations of an API's tools, for scripts")
    .argument("<namespace>", "the API")
    .action(async (namespace: string, { selection }: Selecting) => {
      const { gateway, close } = openHome();
      const result = await gateway.types({ namespace }, { selection }).finally(close);
      // The declarations are meant for a file, so they stay text when they are piped.
      if (result.ok && !program.opts().json) output(`${clean(result.data ?? "")}\n`);
      else print(result, () => []);
    });
}
