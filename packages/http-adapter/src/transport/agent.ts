// undici's index also loads fetch, WebSocket, caches, mocks and Node's own copy of undici, which together take longer
// than the rest of a first call. These files are not its public interface, so package.json allows only patch releases.
import api from "undici/lib/api/index.js";
import Dispatcher from "undici/lib/dispatcher/dispatcher.js";
import Agent from "undici/lib/dispatcher/env-http-proxy-agent.js";

// As the index does. A proxy's tunnel needs `connect`.
Object.assign(Dispatcher.prototype, api);

export const EnvHttpProxyAgent = Agent;
