// For the pages that show a decision's error in place of a notice.
import type { ToolError } from "@toolrail/error-shape";
import type { Result } from "@toolrail/gateway";
import { useState } from "preact/hooks";

export { ActionButton } from "./action.tsx";
export { ErrorNotice } from "./outcome.tsx";
export { Badge, Json, Time, Warnings } from "./values.tsx";

export function useDecision(reload: () => Promise<void>) {
  const [error, setError] = useState<ToolError>();
  const decide = async (asked: Promise<Result>) => {
    const result = await asked;
    setError(result.ok ? undefined : result.error);
    await reload();
  };
  return { error, decide };
}
