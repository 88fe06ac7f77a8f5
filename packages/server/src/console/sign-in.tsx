import { useEffect, useRef } from "preact/hooks";
import { queryClient } from "./api.ts";
import { refusal, token, wasAccepted } from "./session.ts";

export function SignIn() {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => {
    queryClient.clear();
    field.current?.focus();
  }, []);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    refusal.value = undefined;
    wasAccepted.value = false;
    token.value = field.current?.value.trim() ?? "";
  };
  return (
    <form class="card sign-in" onSubmit={submit}>
      <h1>Toolrail</h1>
      <label>
        Operator token
        <input ref={field} name="token" type="password" required />
      </label>
      <p class="quiet">
        <code>toolrail serve</code> says where it is kept when it starts. An agent's token does not open the console.
      </p>
      {refusal.value && (
        <p class="fault" role="alert">
          {wasAccepted.value && "You are signed out. "}
          {refusal.value.message}.
        </p>
      )}
      <button type="submit" class="main">
        Sign in
      </button>
    </form>
  );
}
