// An app's first file. It loads the bundle with V8's code cache, which spares each start the work of compiling it. Node's
// own `enableCompileCache` needs Node 22.
import { accessSync, constants, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";
import { crc32 } from "node:zlib";

/** The bundle's first chunk. */
declare const MAIN_CHUNK: string;

// A cache is code, so it is kept where only those who can change the program can change it. V8 caches the functions that
// have run, so each command has its own.
const FOLDER = join(__dirname, ".cache", /^[a-z]{1,20}$/.exec(process.argv[2] ?? "")?.[0] ?? "other");

const modules = new Map<string, { exports: unknown }>();
const unsaved: { script: Script; name: string; file: string }[] = [];

/** V8 does not compare a cache with its source, but a chunk's name holds a hash of that. The tag covers V8's flags. */
const cacheFile = (name: string) => join(FOLDER, `${name}-${process.version}-${cachedDataVersionTag()}`);

/** A cache only saves time, so one that cannot be read or written is no error. */
function ifPossible<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** V8 does not check a cache for damage, and crashes on it at every start. So each file ends with a checksum. */
const checksum = (data: Buffer) => Buffer.from(Uint32Array.of(crc32(data)).buffer);

function readCache(file: string): Buffer | undefined {
  const bytes = readFileSync(file);
  const data = bytes.subarray(0, -Uint32Array.BYTES_PER_ELEMENT);
  return checksum(data).equals(bytes.subarray(data.length)) ? data : undefined;
}

function save(): void {
  for (const { script, name, file } of unsaved.splice(0)) {
    if (file !== cacheFile(name)) continue;
    const partial = `${file}.${process.pid}`;
    ifPossible(() => {
      // Whatever the umask, no other user may change what this one will run.
      mkdirSync(FOLDER, { recursive: true, mode: 0o755 });
      accessSync(FOLDER, constants.W_OK);
      const data = script.createCachedData();
      writeFileSync(partial, Buffer.concat([data, checksum(data)]), { flag: "wx", mode: 0o644 });
      renameSync(partial, file);
    });
    ifPossible(() => rmSync(partial, { force: true }));
  }
}

/** The `require` of the bundle's chunks. */
function load(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  const loaded = modules.get(name);
  if (loaded) return loaded.exports;

  const [filename, file] = [join(__dirname, name), cacheFile(name)];
  const source = `(function(exports,require,module,__filename,__dirname,__import){${readFileSync(filename, "utf8")}\n})`;
  const cachedData = ifPossible(() => readCache(file));
  const script = new Script(source, { filename, cachedData });
  if (!cachedData || script.cachedDataRejected) unsaved.push({ script, name, file });

  const module = { exports: {} };
  modules.set(name, module);
  try {
    script.runInThisContext()(module.exports, load, module, filename, __dirname, (name: string) => import(name));
  } catch (error) {
    modules.delete(name);
    throw error;
  }
  return module.exports;
}

// A command that fails may be a mistyped one, and has run little of its code.
process.on("exit", (status) => status === 0 && save());
// `setV8Flag` of apps/terminal sends this.
process.on("toolrail:beforeV8Flag", save);
load(`./${MAIN_CHUNK}`);
