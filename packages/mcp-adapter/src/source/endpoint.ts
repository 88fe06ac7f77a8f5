import { randomUUID } from "node:crypto";
import { SSEClientTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { ToolrailError } from "@toolrail/error-shape";
import { type AuthorizedFetchOptions, authorizedFetch } from "@toolrail/http-adapter";
import { parseJson, stringifyJson } from "@toolrail/schema-core";

const CLOSE_TIMEOUT_MILLISECONDS = 500;

type Options = Omit<AuthorizedFetchOptions, "origin"> & { headers?: Record<string, string> };

/** Streamable HTTP, with our credentials, proxies and TLS settings. Closing it ends its session. */
export function endpointTransport(address: string, { headers, ...options }: Options): StreamableHTTPClientTransport {
  if (!/^https?:\/\/[^/@]+(\/|\?|$)/i.test(address) || !URL.canParse(address)) {
    const message = "The MCP server's url is not an http:// or https:// URL with no user or password";
    throw new ToolrailError("INVALID_CONFIG", message, "Ask a person to correct it.");
  }
  const url = new URL(address);
  const http = authorizedFetch({ ...options, origin: url.origin });
  // The SDK's JSON.stringify refuses a big integer, so it crosses the SDK as marked text.
  const mark = randomUUID();
  const marked = new RegExp(`"${mark}([-+.\\de]+)"`, "g");

  async function fetch(target: string | URL, init: RequestInit = {}): Promise<Response> {
    // A GET without `last-event-id` opens the stream for unsolicited messages, which this client does not use.
    const isNotificationStream = init.method === "GET" && !new Headers(init.headers).has("last-event-id");
    if (isNotificationStream) return new Response(null, { status: 405 });
    return http.fetch(
      target,
      typeof init.body === "string" ? { ...init, body: init.body.replace(marked, "$1") } : init,
    );
  }

  return new (class extends StreamableHTTPClientTransport {
    #closing?: Promise<void>;

    override send(...[message, more]: Parameters<StreamableHTTPClientTransport["send"]>) {
      return super.send(parseJson(stringifyJson(message), (number) => mark + number) as typeof message, more);
    }

    override close() {
      this.#closing ??= this.#end();
      return this.#closing;
    }

    async #end() {
      const timer = setTimeout(http.close, CLOSE_TIMEOUT_MILLISECONDS);
      await this.terminateSession().catch(() => {});
      clearTimeout(timer);
      await super.close();
      await http.close();
    }
  })(url, { fetch, requestInit: { headers } });
}

/** The older transport, whose replies all come on one stream. Its address has passed `endpointTransport` first. */
export function sseTransport(address: string, { headers, ...options }: Options): SSEClientTransport {
  const url = new URL(address);
  const http = authorizedFetch({ ...options, origin: url.origin });
  let wasOpened = false;

  async function fetch(target: string | URL, init: RequestInit = {}): Promise<Response> {
    if (init.method === "POST") return http.fetch(target, init);
    // A second stream would be a new session with no handshake, so the next call connects afresh.
    if (wasOpened) {
      void transport.close();
      return new Response(null, { status: 204 });
    }
    wasOpened = true;
    return http.fetch(target, init);
  }

  const transport = new (class extends SSEClientTransport {
    override async close() {
      await super.close();
      await http.close();
    }
  })(url, { fetch, requestInit: { headers } });
  return transport;
}
