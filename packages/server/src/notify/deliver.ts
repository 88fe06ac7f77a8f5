// Sends a notification. An error never holds the webhook's address or the command's output, since either may be a secret.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { ToolrailError } from "@toolrail/error-shape";
import type { Config, Home } from "@toolrail/home";
import type { Notification } from "./subjects.ts";

const TIMEOUT_MILLISECONDS = 20_000;
/** A command gets these and its `pass_env`, and so none of the server's credentials. */
const COMMON_VARIABLES = ["PATH", "HOME", "USER", "LANG", "TZ", "TMPDIR", "DISPLAY", "DBUS_SESSION_BUS_ADDRESS"];

type Settings = NonNullable<Config["server"]["notify"]>;

const failed = (message: string) => new ToolrailError("INVALID_CONFIG", message, "Check server.notify in config.yaml.");

/** Throws if the notification was not taken. */
export async function deliver(home: Home, { command, pass_env, url_env }: Settings, notification: Notification) {
  if (url_env) await post(url_env, home.variable(url_env)?.trim(), notification);
  if (command) await run(home, command, pass_env, notification);
}

async function post(variable: string, url: string | undefined, notification: Notification): Promise<void> {
  if (!url || !/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw failed(`${variable} is not set to an http or https URL`);
  const response = await fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(notification),
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
  }).catch((thrown) => {
    throw failed(`The webhook in ${variable} cannot be reached (${thrown.cause?.code ?? thrown.name})`);
  });
  await response.body?.cancel();
  if (!response.ok) throw failed(`The webhook in ${variable} answered ${response.status}`);
}

async function run(home: Home, command: string, pass_env: string[], notification: Notification): Promise<void> {
  const env = {
    ...Object.fromEntries([...COMMON_VARIABLES, ...pass_env].map((name) => [name, home.variable(name)])),
    TOOLRAIL_NOTIFY_TEXT: notification.text,
    TOOLRAIL_NOTIFY_URL: notification.url,
  };
  const child = spawn(command, {
    shell: true,
    cwd: home.paths.root,
    env,
    stdio: ["pipe", "ignore", "ignore"],
    detached: true,
  });
  const timer = setTimeout(() => endGroup(child.pid), TIMEOUT_MILLISECONDS);
  // A command need not read its input.
  child.stdin.on("error", () => undefined).end(`${JSON.stringify(notification)}\n`);
  const [code, signal] = await once(child, "exit").finally(() => clearTimeout(timer));
  if (code !== 0) throw failed(`The notify command ${signal ? `was ended by ${signal}` : `exited with ${code}`}`);
}

/** Ends a shell and all that it has started. */
function endGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, "SIGKILL");
  } catch {
    // It has just ended by itself.
  }
}
