import { createHash } from "node:crypto";
import { join } from "node:path";
import type { Embedder } from "@toolrail/search";
import { cacheFile } from "../cache-file.ts";

const TABLES = "CREATE TABLE vectors (hash TEXT PRIMARY KEY, vector BLOB NOT NULL) STRICT;";

/** A cache of vectors by the hash of their model and text. Many processes may share it. */
export function openVectorStore(cacheFolder: string) {
  const connection = cacheFile(join(cacheFolder, "vectors-1.db"), TABLES, (database) => ({
    select: database.prepare<[string], Buffer>("SELECT vector FROM vectors WHERE hash = ?").pluck(),
    insert: database.prepare("INSERT OR IGNORE INTO vectors VALUES (?, ?)"),
    keepOnly: database.prepare("DELETE FROM vectors WHERE hash NOT IN (SELECT value FROM json_each(?))"),
  }));
  const hashOf = ({ id }: Embedder, text: string) => createHash("sha256").update(`${id}\n${text}`).digest("base64");

  return {
    read(model: Embedder, texts: string[]): Promise<(Float32Array | undefined)[]> {
      connection.followFile();
      return connection.use(({ select }) =>
        texts.map((text) => {
          const bytes = select.get(hashOf(model, text));
          // The bytes are copied, because a Float32Array must be aligned.
          return bytes && new Float32Array(new Uint8Array(bytes).buffer);
        }),
      );
    },
    write: (model: Embedder, text: string, { buffer, byteOffset, byteLength }: Float32Array) =>
      connection.use(({ insert }) => void insert.run(hashOf(model, text), Buffer.from(buffer, byteOffset, byteLength))),
    keepOnly: (model: Embedder, texts: string[]) =>
      connection.use(({ keepOnly }) => void keepOnly.run(JSON.stringify(texts.map((text) => hashOf(model, text))))),
    close: connection.close,
  };
}
