import { check } from "./steps/check.ts";
import { confirm } from "./steps/confirm.ts";
import { observed } from "./steps/emit.ts";
import { execute } from "./steps/execute.ts";
import { lookUp } from "./steps/look-up.ts";
import { refusal } from "./steps/policy.ts";
import { shape } from "./steps/shape.ts";
import type { CallRequest, Result, Scope } from "./types.ts";

type Mode = { isReadOnly?: boolean; page?: unknown };

/** The pipeline that every call goes through, from every door. */
export function call(scope: Scope, request: CallRequest, { isReadOnly = false, page }: Mode = {}): Promise<Result> {
  return observed(scope, request.tool, async () => {
    const found = await lookUp(scope.catalog, request.tool);
    if (!found.ok) return found;
    const { tool } = found;

    const refused = refusal(scope, tool, isReadOnly);
    if (refused) return refused;

    const checked = check(tool, request);
    if (!checked.ok) return checked;

    const unconfirmed = await confirm(scope, tool, checked.args);
    if (unconfirmed) return unconfirmed;

    const outcome = await execute(scope, tool, checked.args, { page });
    return outcome.ok ? shape(scope, tool, request, outcome) : { ok: false, error: outcome.error };
  });
}
