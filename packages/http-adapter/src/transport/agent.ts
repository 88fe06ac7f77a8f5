// undici's index also loads fetch, WebSocket, caches, mocks and Node's own copy of undici, which together take longer
// than the rest of a first call. These files are not its public interface, so package.json allows only patch releases.
import api from "undici/lib/api/index.js";
import connector from "undici/lib/core/connect.js";
import Dispatcher from "undici/lib/dispatcher/dispatcher.js";
import Agent from "undici/lib/dispatcher/env-http-proxy-agent.js";
import Pool from "undici/lib/dispatcher/pool.js";

// As the index does. A proxy's tunnel needs `connect`.
Object.assign(Dispatcher.prototype, api);

export const EnvHttpProxyAgent = Agent;
export const buildConnector = connector;

/**
 * One origin's connections. An agent closes a pool that has none left, but would go on counting its events against the
 * pool that replaces it, and so close that one too. Every later call would then open a connection of its own.
 */
export class OriginPool extends Pool {
  override close(...args: [callback?: () => void]): Promise<void> {
    for (const event of ["connect", "disconnect", "connectionError"]) this.removeAllListeners(event);
    return Reflect.apply(super.close, this, args);
  }
}
