import type { Tool } from "@toolrail/schema-core";
import type { Database } from "@toolrail/sqlite";

export const OTHER_NAMES_TABLE = `
  CREATE TABLE other_names (
    other TEXT NOT NULL,
    tool INTEGER NOT NULL REFERENCES tools ON DELETE CASCADE,
    PRIMARY KEY (other, tool)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX other_names_by_tool ON other_names (tool);
`;

/** Finds a tool's id by one of its other names. A name that two tools share matches neither. */
export const ID_BY_OTHER_NAME = "(SELECT min(tool) FROM other_names WHERE other = ? HAVING count(*) = 1)";

export function otherNamesWriter(database: Database): (id: number | bigint, tool: Tool) => void {
  const insert = database.prepare("INSERT OR IGNORE INTO other_names (other, tool) VALUES (?, ?)");
  return (id, { other_names = [] }) => {
    for (const other of other_names) insert.run(other, id);
  };
}
