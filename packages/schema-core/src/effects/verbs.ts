// English words, by what an operation that is named after one does.

const wordSet = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** Verbs that remove something or end it for good. */
export const DESTROYING =
  wordSet(`abandon abort annul anonymize cancel clear deallocate decommission del delete deprovision
  deregister destroy destruct discard dispose dissolve drop empty erase evict expire expunge flush forget invalidate kick kill obliterate
  overwrite poweroff prune purge redact refund regenerate reimage rekey remove reset retire revoke rm rollback shred shutdown terminate
  tidy trash truncate uninstall unlink unregister untag void wipe`);

/** Verbs that destroy only some things: a closed account is gone, and a closed issue can be opened again. */
export const DESTROYING_SOME: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries({
    close: "account",
    deactivate: "account user",
    end: "call conference meeting session subscription",
    rebuild: "droplet instance machine server",
    release: "address ip number",
    restore: "backup checkpoint checkpointed snapshot",
    reverse: "charge payment payout transaction transfer",
    roll: "key secret token",
    rotate: "credential key password root secret token",
    stop: "build execution instance job machine payment run server subscription task",
  }).map(([verb, objects]) => [verb, wordSet(objects)]),
);

/** To make one of these is to destroy something else, as with `POST /pods/{name}/eviction`. */
export const DESTRUCTIONS = wordSet(`cancellation deletion destruction erasure eviction purge refund removal reversal
  revocation termination`);

/** Verbs that change something, and count even on a GET. */
export const CHANGING = wordSet(`accept acknowledge activate add append apply approve assign associate attach ban
  checkoff confirm create deactivate decline decrement deny detach disable disassociate disconnect dismiss edit enable enqueue
  enroll exec increment insert invite logoff logout modify move mute pause publish put reboot rebuild redeem register
  reindex reject rename renew replace resend restart restore resume rotate save send set signout signup start stop submit subscribe suspend
  toggle trigger unassign unban unblock unfollow unlock unmute unpause unpublish unset unsubscribe unsuspend update
  upsert withdraw`);

/** Those of `DESTROYING` and `CHANGING` that also name things, as in a bus stop or a replica set. */
export const ALSO_NOUNS =
  wordSet(`ban drop edit empty flush invite kick kill move refund register rekey restore resume set
  start stop trash trigger update withdraw`);

/** Verbs that change something too, but are so often nouns that on a GET they count only in a sentence. */
export const CHANGING_IN_A_SENTENCE = wordSet(`acquire adjust allocate archive authenticate authorise authorize begin
  block book buy call capture change charge checkin checkout claim clone close commit configure connect consume
  copy deploy dequeue dial dispatch duplicate exchange finalize finish follow fork grant import init initialize initiate
  install join launch lease leave like link lock log login make mark merge migrate mint notify open order patch pay
  place pop post promote provision purchase push queue record refresh release reply reserve retry revert
  schedule sell share signin store switch sync tag transfer turn upgrade upload vote write`);

/** Verbs that change something on a POST, while on a GET they only describe the reply, as in "Generate a QR code". */
export const CHANGING_ON_A_POST = wordSet(`build complete execute export generate invoke issue ping play poll process
  pull receive report request run take track verify watch`);

/** To run one of these is to act, while to run a search or a report is to read. */
export const RUNNABLE = wordSet("action build command job pipeline script task workflow");

/** Verbs that fetch existing data. */
export const FETCHING = wordSet("count describe enumerate fetch find get inspect list lookup query retrieve search");

/** Verbs that fetch on a GET. A POST to `/read`, `/view` or `/download` often records that someone has done so. */
export const VIEWING = wordSet("browse display download read show view");

/** More verbs for what a GET gives. Any verb that no list has is taken to act. */
export const GIVING =
  wordSet(`access aggregate analyze collect convert detect determine discover evaluate explore extract
  filter give identify indicate infer load locate look obtain print produce provide resolve return scan see select
  echo explain simulate status stream test trace visualize`);

/** Verbs that compute a reply from what is sent. */
export const COMPUTING = wordSet(`autocomplete calculate check classify compare compute decode decrypt
  encode encrypt estimate geocode match parse predict preview recommend render suggest translate validate`);

/** A POST that gets or checks one of these often makes it, or uses it up. */
export const SPENT_OR_MINTED = wordSet(`captcha challenge checkout code cookie coupon credential invitation invite jwt
  lease link lock login mfa new next nonce otp passcode password pin quote sas session signature ticket token totp upload
  voucher`);

/** Words that show that the verb before them only names a subject, as in "update history" or "delete protection". */
export const ABOUT_AN_ACTION =
  wordSet(`configuration date detail eligibility fee history info information list log meta metadata option
  policy preview protection reason setting statistic stat status summary time type`);

/** Languages in which a caller can write anything, a change included. */
export const LANGUAGES = wordSet(`aql cql cypher dml eval flux gql graphql gremlin influxql javascript jsonrpc kql kusto
  lua mutation n1ql opencypher partiql script sparql sql`);

/** After one of these, the word before it is a verb. */
export const DETERMINERS = wordSet("a all an one the your");

/** After one of these, a word such as "updates" is a plural. */
export const PREPOSITIONS = wordSet("at by for from in of on to with");
