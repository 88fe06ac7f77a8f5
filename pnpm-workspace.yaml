packages:
  - packages/*
  - apps/*
  - examples/*
  - acceptance
  - benchmarks
  - testing

# One version of each library that several members use.
catalog:
  "@modelcontextprotocol/client": ^2.6.0
  "@modelcontextprotocol/sdk": ^1.32.0
  "@modelcontextprotocol/server": ^2.6.0
  "@types/better-sqlite3": ^7.6.13
  # 13 ships its binaries, so it needs no install script, which npm 12 blocks. It also needs Node 22: npm picks by `engines`.
  better-sqlite3: ^12.10.0 || ^13.2.0
  commander: ^14.0.3
  hono: ^4.13.0
  "@hono/node-server": ^1.19.0
  jose: ^6.1.0
  valibot: ^1.6.0
  yaml: ^2.9.1

# pnpm does not pick by `engines`, and the workspace runs on Node 20 too.
overrides:
  better-sqlite3: ^12.10.0

onlyBuiltDependencies:
  - better-sqlite3

# Their scripts only check what is installed; binaries come as optional dependencies.
ignoredBuiltDependencies:
  - "@swc/core"
  - esbuild
  - protobufjs
