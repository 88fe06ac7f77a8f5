// Encrypting what is stored.
export { type Cipher, createCipher, type KeySource } from "../secrets/cipher.ts";
export { homeKeys, SECRET_KEY } from "../secrets/keys.ts";
