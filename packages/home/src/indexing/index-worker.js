// This runs only from source. A build puts the compiled tasks under this file's name.
import { loadSource } from "../../../../scripts/load-source.js";

await loadSource(new URL("./tasks.ts", import.meta.url));
