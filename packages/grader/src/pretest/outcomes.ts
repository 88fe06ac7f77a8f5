import type { Finding, Grade, PretestCall } from "@toolrail/schema-core/catalog";

type Outcome = {
  pretest: Grade["pretest"];
  reason: string;
  advice?: string;
  /** The cause is outside the tool and may be temporary, so the next run tries again. */
  isTransient?: boolean;
};

const passed = (reason: string): Outcome => ({ pretest: "passed", reason });
const failed = (reason: string, advice: string): Outcome => ({ pretest: "failed", reason, advice });
const notRun = (reason: string, advice: string): Outcome => ({ pretest: "not_run", reason, advice });
const transient = (reason: string, advice: string): Outcome => ({ ...notRun(reason, advice), isTransient: true });

const SUPPLY = "Give a value with --value NAME=VALUE, or write an example.";

/** Every way that a pretest can end. */
const OUTCOMES = {
  DATA: passed("It gave real data"),
  UNDONE: passed("It wrote, and the write was undone"),

  EMPTY_REPLY: failed("Its example gave no data", "Fix the tool, or write an example that has data behind it."),
  ERROR_BODY: failed(
    "It sent an error with a success status",
    "Call it to see the error. The API should send an error status.",
  ),
  LOGIN_PAGE: failed(
    "It sent a login page with a success status",
    "Check base_url and auth: the API did not take the credential.",
  ),
  WEB_PAGE: failed(
    "It sent a web page in place of data",
    "Check base_url and the path: they may lead to the site, not the API.",
  ),
  BROKEN_JSON: failed("It sent JSON that does not parse", "Fix the API's reply, or its Content-Type."),
  ERROR_STATUS: failed(
    "It answered with an error",
    "Call it to see the API's explanation. Exclude it if this server does not offer it.",
  ),
  INVALID_EXAMPLE: failed(
    "Its example does not fit its parameters",
    "Call it with the example to see what to correct.",
  ),
  REPLY_TOO_LARGE: failed("Its reply was too large to read", "Give it a limit or a page parameter, with a default."),
  TIMEOUT: failed("It did not answer in time", "Make it ask for less, or raise timeout_seconds."),
  NO_ANSWER: { ...failed("It gave no answer", "Check that the API is up, and its address."), isTransient: true },
  NOT_UNDONE: failed(
    "Its write could not be undone, and may still stand",
    "See toolrail history, correct it, and fix undo.",
  ),

  NO_DATA: notRun(
    "It gave no data, which proves nothing without an example",
    "Add data to the service, or write an example.",
  ),
  NO_ARGUMENTS: notRun("Nobody supplied its arguments", SUPPLY),
  ARGUMENTS_REFUSED: notRun("It refused the arguments that were found for it", SUPPLY),
  MAY_WRITE: notRun(
    "It counts as a read, but its name suggests that it changes something",
    "Set its effect, or write an example if it is safe.",
  ),
  NO_CREDENTIAL: transient("The API wants a credential, or did not accept it", "Set the credential, and check auth."),
  FORBIDDEN: transient("The API does not allow it with this credential", "Grade it with a credential that has access."),
  RATE_LIMITED: transient("The API's rate limit was reached", "Grade it again later, or with a lower --rate."),
  DISABLED: transient("It is disabled", "Enable it."),
  UNCONFIRMED: transient("It needs a person's confirmation", "Grade it with --yes."),
  CANCELLED: transient("Grading stopped before it was done", "Grade it again."),
  OFFLINE: transient("No calls were made", "Grade it without --offline."),
  WRITE: transient("Writes are run only when asked for", "--writes runs it, if it can be undone."),
  NOT_UNDOABLE: transient("Undoing it is not assured", "Declare undo for it, with an inverse that the policy allows."),
};

export type Code = keyof typeof OUTCOMES;

/** How a pretest ended. `detail` adds to the reason, and `advice` replaces the usual. */
export type Verdict = { code: Code; detail?: string; advice?: string };

/** A pretest's part of a grade. */
export type Pretest = Pick<Grade, "pretest" | "reason" | "next_step" | "findings"> & {
  evidence: Omit<Grade["evidence"], "values_hash">;
};

/** One call and what it showed. `data` stays inside the grader. */
export type Attempt = Verdict & { call?: PretestCall; findings?: Finding[]; fields_hash?: string; data?: unknown };

export const pretestStatus = ({ code }: Verdict) => OUTCOMES[code].pretest;

export const isTransient = (code: string) => Boolean(OUTCOMES[code as Code]?.isTransient);

/** Builds a pretest whose outcome is that of `deciding`, with all the `attempts` as evidence. */
export function toPretest(deciding: Attempt, attempts: Attempt[] = [deciding]): Pretest {
  const { code, detail, fields_hash } = deciding;
  const { pretest, ...usual } = OUTCOMES[code];
  const reason = detail ? `${usual.reason}: ${detail}` : usual.reason;
  const advice = deciding.advice ?? usual.advice ?? "";
  const failure: Finding[] = pretest === "failed" ? [{ code, source: "pretest", message: reason, fix: advice }] : [];
  const seen = new Map(attempts.flatMap(({ findings = [] }) => findings.map((each) => [each.code, each])));
  return {
    pretest,
    reason,
    ...(pretest === "not_run" && { next_step: advice }),
    findings: [...failure, ...seen.values()],
    evidence: { code, calls: attempts.flatMap(({ call }) => call ?? []), ...(fields_hash && { fields_hash }) },
  };
}
