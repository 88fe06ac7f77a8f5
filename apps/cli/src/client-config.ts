import { readFileSync, realpathSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";

/**
 * Builds the MCP client configuration for this command. Paths are absolute, because a client may start it with no PATH,
 * HOME or working folder.
 */
export function clientConfig(home: string, version: string) {
  const [, script = "", ...given] = process.argv;
  const flags = given.filter((arg) => arg !== "--print-config" && arg !== "--json");
  const args = [...launchArguments(realpathSync(script), version), ...flags];
  return {
    mcpServers: { toolrail: { command: process.execPath, args, env: { TOOLRAIL_HOME: home, PATH: searchPath() } } },
  };
}

/**
 * Returns the arguments that start Toolrail. npx installs into npm's cache, which may be emptied, so in that case the
 * client runs npx with the same release.
 */
function launchArguments(script: string, version: string): string[] {
  const [, cached] = /^(.*[\\/]_npx[\\/]\w+)[\\/]node_modules[\\/]/.exec(script) ?? [];
  const npm = process.env.npm_execpath;
  if (!cached || !npm) return [script];
  const spec: string = JSON.parse(readFileSync(join(cached, "package.json"), "utf8")).dependencies?.toolrail ?? "";
  if (!spec) return [script];
  const source = spec.startsWith("file:")
    ? resolve(cached, spec.slice(5))
    : /[:/]/.test(spec)
      ? spec
      : `toolrail@${version}`;
  return [join(dirname(npm), "npx-cli.js"), "--yes", "--prefer-offline", `--package=${source}`, "toolrail"];
}

/** Returns the PATH that npx and other MCP servers need. It leaves out the folders that npm added for this run only. */
function searchPath(): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter), dirname(process.execPath)];
  return [...new Set(folders)]
    .filter((folder) => isAbsolute(folder) && !folder.includes("node_modules"))
    .join(delimiter);
}
