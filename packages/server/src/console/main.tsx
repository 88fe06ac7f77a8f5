import "./style.css";
import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { queryClient } from "./api.ts";
import { keepFocus } from "./focus.ts";
import { showInvisibleCharacters } from "./invisible.ts";
import { Layout } from "./layout.tsx";
import { token } from "./session.ts";
import { SignIn } from "./sign-in.tsx";

const App = () => (
  <QueryClientProvider client={queryClient}>{token.value ? <Layout /> : <SignIn />}</QueryClientProvider>
);

keepFocus();
showInvisibleCharacters();
render(<App />, document.body);
