import manifest from "../package.json";

/** The version of this package, which the server reports to its clients. */
export const version: string = manifest.version;
