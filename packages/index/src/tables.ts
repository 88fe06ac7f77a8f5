import { OTHER_NAMES_TABLE } from "./other-names.ts";

/** The index is a cache, so a change here or in its terms bumps this number, which names a new file. */
export const FORMAT = 7;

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
    prompts TEXT,
    problems TEXT NOT NULL
  ) STRICT;
  CREATE UNIQUE INDEX sources_by_namespace ON sources (namespace) WHERE active;
  CREATE INDEX sources_by_wrapped ON sources (wraps) WHERE wraps IS NOT NULL;
  CREATE INDEX sources_in_trouble ON sources (file) WHERE problems != '[]' OR NOT active;

  CREATE TABLE snapshot (id INTEGER PRIMARY KEY, listing TEXT NOT NULL, others TEXT NOT NULL, stamp BLOB NOT NULL) STRICT;
  CREATE TRIGGER source_added AFTER INSERT ON sources BEGIN DELETE FROM snapshot; END;
  CREATE TRIGGER source_removed AFTER DELETE ON sources BEGIN DELETE FROM snapshot; END;

  CREATE TABLE tools (
    id INTEGER PRIMARY KEY,
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    name TEXT NOT NULL UNIQUE,
    -- Before the tool, so that ranking can read it without the pages that a long tool runs on to.
    profile TEXT NOT NULL,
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

  -- A row for each source that has a term, so that a changed file rewrites only its own rows.
  CREATE TABLE postings (
    term TEXT NOT NULL,
    source INTEGER NOT NULL,
    entries BLOB NOT NULL,
    PRIMARY KEY (term, source)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX postings_by_source ON postings (source);
`;
