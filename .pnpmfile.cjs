// Makes a published manifest from a workspace one, leaving out what only the workspace needs.
const { relative } = require("node:path");

function beforePacking({ scripts, devDependencies, exports: entries = {}, ...manifest }, folder) {
  const built = Object.entries(entries)
    .map(([path, { "@toolrail/source": source, ...conditions }]) => [path, conditions])
    .filter(([, conditions]) => conditions.default);
  return {
    ...manifest,
    exports: { ...Object.fromEntries(built), "./package.json": "./package.json" },
    ...peersOf(manifest),
    ...repositoryOf(folder),
  };
}

/** In the workspace our own peers take any version, or Changesets would call each minor release a major one. */
function peersOf({ peerDependencies, version }) {
  if (!peerDependencies) return {};
  const narrowed = ([name, range]) => [name, name.startsWith("@toolrail/") ? `^${version}` : range];
  return { peerDependencies: Object.fromEntries(Object.entries(peerDependencies).map(narrowed)) };
}

/** npm resolves a README's links from `repository`, and provenance requires it. */
function repositoryOf(folder) {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  if (!name) return {};
  return { repository: { type: "git", url: `git+${server}/${name}.git`, directory: relative(__dirname, folder) } };
}

module.exports = { hooks: { beforePacking } };
