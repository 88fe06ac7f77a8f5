import { OTHER_NAMES_TABLE } from "./other-names.ts";
import { WEIGHTS } from "./words.ts";

/** The index is a cache, so a change here bumps this number, which names a new file, and needs no migration. */
export const FORMAT = 3;

export const TABLES = `
  CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    file TEXT NOT NULL UNIQUE,
    folder TEXT NOT NULL,
    namespace TEXT,
    description TEXT NOT NULL,
    -- 0 while another file has the namespace; such a source has no tools here.
    active INTEGER NOT NULL,
    tool_count INTEGER NOT NULL,
    wraps TEXT,
    stamp TEXT NOT NULL,
    files TEXT NOT NULL,
    problems TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX sources_by_namespace ON sources (namespace) WHERE active;
  CREATE INDEX sources_by_wrapped ON sources (wraps) WHERE wraps IS NOT NULL;

  CREATE TABLE tools (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    tool TEXT NOT NULL
  ) STRICT;
  CREATE INDEX tools_by_source ON tools (source);
  ${OTHER_NAMES_TABLE}

  -- What only another tool can call: excluded tools, and renamed ones under their old names.
  CREATE TABLE inner_tools (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    tool TEXT NOT NULL
  ) STRICT;
  CREATE INDEX inner_tools_by_source ON inner_tools (source);

  CREATE VIRTUAL TABLE words USING fts5(
    ${Object.keys(WEIGHTS).join(", ")},
    content = '', contentless_delete = 1, tokenize = 'porter unicode61 remove_diacritics 2'
  );
`;
