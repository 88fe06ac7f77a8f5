// What only the workspace needs is left out of a published manifest.
const { relative } = require("node:path");

function beforePacking({ scripts, devDependencies, exports: entries = {}, ...manifest }, folder) {
  const built = Object.entries(entries)
    .map(([path, { "@toolrail/source": source, ...conditions }]) => [path, conditions])
    .filter(([, conditions]) => conditions.default);
  return {
    ...manifest,
    exports: { ...Object.fromEntries(built), "./package.json": "./package.json" },
    ...repositoryOf(folder),
  };
}

/** npm resolves a README's links from `repository`, and provenance requires it. */
function repositoryOf(folder) {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  if (!name) return {};
  return { repository: { type: "git", url: `git+${server}/${name}.git`, directory: relative(__dirname, folder) } };
}

module.exports = { hooks: { beforePacking } };
