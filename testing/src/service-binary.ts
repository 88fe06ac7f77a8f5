import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";

/** Where the tests' programs are installed. scripts/services.sh has the same default. */
export const servicesFolder = () =>
  process.env.TOOLRAIL_SERVICES || join(tmpdir(), `toolrail-services-${process.getuid?.()}`);

/** A program that scripts/services.sh has installed, or else the one on PATH. */
export function serviceBinary(name: string): string {
  const services = servicesFolder();
  const folders = [
    join(services, "bin"),
    join(services, "npm/node_modules/.bin"),
    ...(process.env.PATH?.split(delimiter) ?? []),
  ];
  const binary = folders.map((folder) => resolve(folder, name)).find((file) => existsSync(file));
  if (!binary) throw new Error(`${name} is neither in ${services} nor on PATH. Run scripts/services.sh to install it.`);
  return binary;
}
