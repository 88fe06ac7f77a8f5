import { useState } from "preact/hooks";
import { ActionButton, decide } from "../action.tsx";
import { ask, type Data } from "../api.ts";

const CAPS = {
  iterations: "Iterations",
  minutes: "Minutes",
  wait_minutes: "Minutes waiting",
  tokens: "Tokens",
  usd: "US dollars",
} as const;

/** What a person can do with a run. An approval or a resume names the halt on screen, and is refused at any other. */
export function Controls({ run, isLoaded }: { run: Data<"run">; isLoaded: boolean }) {
  const { run_id, name, status, gate } = run.summary;
  const { halts } = run;
  const [typed, setTyped] = useState("");
  const message = typed.trim() || undefined;
  const subject = `${halts} ${status} ${gate} ${isLoaded}`;
  const canResume = !gate && status !== "running";
  if (status === "succeeded") return null;

  const send: typeof decide = async (title, asked) => {
    const result = await decide(title, asked);
    if (result.ok) setTyped((now) => (now === typed ? "" : now));
    return result;
  };
  const resume = (fields: FormData) => {
    const caps = Object.fromEntries([...fields].flatMap(([cap, amount]) => (amount ? [[cap, Number(amount)]] : [])));
    return send(`Resume ${name}`, ask("resumeRun", { run_id, halts, caps, message }));
  };
  const askingToResume = (
    <>
      <h2>Resume {name}?</h2>
      <p>What it has spent still counts. To raise a limit, give its new total.</p>
      <div class="limits">
        {(Object.keys(CAPS) as (keyof typeof CAPS)[]).map((cap) => (
          <label key={cap}>
            {CAPS[cap]}
            <input name={cap} type="number" min={0} step="any" placeholder={String(run.limits[cap] ?? "")} />
          </label>
        ))}
      </div>
    </>
  );
  return (
    <>
      <textarea
        aria-label="Message to the agent"
        placeholder="A message for the agent's next iteration and all later ones"
        rows={2}
        maxLength={4000}
        value={typed}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
      />
      <div class="row actions">
        {gate && (
          <ActionButton
            isMain
            subject={subject}
            disabled={!isLoaded}
            run={() => send(`Approve the ${gate} gate of ${name}`, ask("approveRun", { run_id, gate, halts, message }))}
          >
            Approve the {gate} gate
          </ActionButton>
        )}
        {canResume && (
          <ActionButton isMain subject={subject} asking={askingToResume} run={resume}>
            Resume
          </ActionButton>
        )}
        {gate && gate !== "start" ? (
          <ActionButton subject={subject} disabled={!message} run={() => resume(new FormData())}>
            Send back with the message
          </ActionButton>
        ) : (
          <ActionButton
            subject={subject}
            disabled={!message}
            run={() => send(`Message to ${name}`, ask("messageRun", { run_id, message: typed }))}
          >
            Send the message
          </ActionButton>
        )}
        {(gate || status === "running" || status === "interrupted") && (
          <ActionButton
            isDanger
            subject={subject}
            asking={
              <>
                <h2>Stop {name}?</h2>
                <p>Its work is kept, and it can be resumed.</p>
              </>
            }
            run={() => decide(`Stop ${name}`, ask("stopRun", { run_id }))}
          >
            Stop
          </ActionButton>
        )}
      </div>
    </>
  );
}
