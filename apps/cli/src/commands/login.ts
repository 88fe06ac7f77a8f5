import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { askSecret, clean, hasPerson, interruption, requirePerson } from "@toolrail/terminal";
import type { Command } from "commander";
import { withHome } from "../with-home.ts";

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ["open"],
  win32: ["rundll32", "url.dll,FileProtocolHandler"],
};

const whose = (caller?: string) => (caller ? ` for ${caller}` : "");

export function addLoginCommands(program: Command): void {
  program
    .command("login")
    .description("sign in to an API with a browser, or store a caller's API key")
    .argument("<namespace>")
    .option("--caller <name>", "whose account it is, if each caller has its own")
    .option("--no-browser", "only print the address")
    .action((namespace: string, { caller, browser }: { caller?: string; browser: boolean }) => {
      requirePerson("login");
      const onPrompt = ({ url, code }: { url: string; code?: string }) => {
        console.error(clean(`To sign in, open ${url}${code ? `\nThe code is ${code}` : ""}`));
        if (browser && hasPerson()) openBrowser(url);
      };
      const askKey = () => (hasPerson() ? askSecret(`The key for ${namespace}: `) : text(process.stdin));
      return withHome(
        (home) => home.login(namespace, { caller, onPrompt, askKey, signal: interruption() }),
        (login) => [`Signed in to ${namespace}${whose(login.caller)}.`],
      );
    });

  program
    .command("logout")
    .description("forget a sign-in and its cookies")
    .argument("<namespace>")
    .option("--caller <name>", "whose account it is, if each caller has its own")
    .action((namespace: string, options: { caller?: string }) => {
      requirePerson("logout");
      return withHome(
        (home) => home.logout(namespace, options),
        ({ was_signed_in, caller }) => [
          `${was_signed_in ? "Signed out of" : "There was no sign-in to"} ${namespace}${whose(caller)}.`,
        ],
      );
    });
}

/** The address may come from a server, so only a web page is opened. If that fails, the address has been printed. */
function openBrowser(url: string): void {
  if (!/^https?:\/\//i.test(url)) return;
  const [opener = "xdg-open", ...args] = OPENERS[process.platform] ?? [];
  spawn(opener, [...args, url], { stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
