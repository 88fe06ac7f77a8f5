import { createCipheriv, createDecipheriv, createHmac, randomBytes, scryptSync } from "node:crypto";
import { ToolrailError } from "@toolrail/error-shape";

const ALGORITHM = "aes-256-gcm";
const [IV_BYTES, TAG_BYTES] = [12, 16];

/** Where a cipher's keys come from. Both are asked at each use, so a key that is put back needs no restart. */
export type KeySource = {
  /** The key for new data, which is made if there is none. Throws if it cannot be had. */
  current(): string;
  /** Every key that stored data may be under. It makes none. */
  all(): string[];
};

/** Encrypts and hashes what is stored. Each result starts with the id of its key. Stored data depends on the format. */
export type Cipher = {
  /** Encrypts JSON data. `context`, such as the record's id, must be given again to decrypt it. */
  encrypt(value: unknown, context: string): string;
  /** Throws `SECRET_KEY_MISMATCH` if its key is not here, and `DATA_DAMAGED` if it has been altered. */
  decrypt<Value>(encrypted: string, context: string): Value;
  /** A keyed hash, against which nobody without the key can test a guess. */
  digest(text: string): string;
  /** The digests of `text` under each key that is here, for a look-up. It makes no key. */
  digests(text: string): string[];
  /** Whether `digest` was made from `text`. Throws `SECRET_KEY_MISMATCH` if its key is not here. */
  matches(digest: string, text: string): boolean;
};

type Key = { id: string; encryption: Buffer; hashing: Buffer };

/**
 * Makes a cipher. Without `keys` it has a random key that lasts as long as the process.
 *
 * @example
 * const stored = cipher.encrypt({ refresh_token }, `login:${caller}`);
 * cipher.decrypt(stored, `login:${caller}`);
 */
export function createCipher(keys: KeySource = temporaryKey()): Cipher {
  const derived = new Map<string, Key>();
  const derive = (secret: string): Key => {
    const key = derived.get(secret) ?? deriveKey(secret);
    derived.set(secret, key);
    return key;
  };
  const keyFor = (stored: string): Key => {
    const known = keys.all().map(derive);
    const key = known.find(({ id }) => stored.startsWith(`${id}.`));
    if (key) return key;
    throw new ToolrailError(
      "SECRET_KEY_MISMATCH",
      `the record is encrypted, and ${known.length > 0 ? "under another secret key than this one" : "its secret key is missing"}`,
      "Ask a person to restore the home's secret.key, or to set TOOLRAIL_SECRET_KEY as it was. Do not repeat a write under a new idempotency key.",
      { safe_to_retry: false },
    );
  };
  const hash = ({ id, hashing }: Key, text: string) =>
    `${id}.${createHmac("sha256", hashing).update(text).digest("base64url")}`;

  return {
    encrypt(value, context) {
      const [key, iv] = [derive(keys.current()), randomBytes(IV_BYTES)];
      const cipher = createCipheriv(ALGORITHM, key.encryption, iv).setAAD(Buffer.from(context));
      const body = Buffer.concat([cipher.update(JSON.stringify({ value })), cipher.final()]);
      return `${key.id}.${Buffer.concat([iv, cipher.getAuthTag(), body]).toString("base64url")}`;
    },
    decrypt(encrypted, context) {
      const { id, encryption } = keyFor(encrypted);
      const bytes = Buffer.from(encrypted.slice(id.length + 1), "base64url");
      try {
        const decipher = createDecipheriv(ALGORITHM, encryption, bytes.subarray(0, IV_BYTES), {
          authTagLength: TAG_BYTES,
        });
        decipher.setAAD(Buffer.from(context)).setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
        const text = Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]);
        return JSON.parse(text.toString()).value;
      } catch {
        throw new ToolrailError(
          "DATA_DAMAGED",
          "the encrypted record is damaged",
          "Ask a person to restore a backup.",
          {
            safe_to_retry: false,
          },
        );
      }
    },
    digest: (text) => hash(derive(keys.current()), text),
    digests: (text) => keys.all().map((secret) => hash(derive(secret), text)),
    matches: (digest, text) => hash(keyFor(digest), text) === digest,
  };
}

/** With scrypt, since a person may have chosen the key. The salt is fixed, so that replicas need share nothing else. */
function deriveKey(secret: string): Key {
  const bytes = scryptSync(secret, "toolrail secret key", 68);
  return { encryption: bytes.subarray(0, 32), hashing: bytes.subarray(32, 64), id: bytes.toString("hex", 64) };
}

let processKey: string | undefined;

function temporaryKey(): KeySource {
  const current = () => (processKey ??= randomBytes(32).toString("base64url"));
  return { current, all: () => [current()] };
}
