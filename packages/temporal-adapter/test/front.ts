import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createSecureServer } from "node:http2";
import { certificate } from "@toolrail/testing";
import { onTestFinished } from "vitest";

/** Puts TLS in front of a Temporal server, as its cloud has. It wants a client's certificate and `apiKey`. */
export async function secureFront(address, apiKey) {
  const [ca, cert, key] = (["ca", "server", "server-key"] as const).map((name) => readFileSync(certificate(name)));
  const behind = connect(`http://${address}`).on("error", () => {});
  const server = createSecureServer({ ca, cert, key, requestCert: true }).on("stream", (stream, headers) => {
    stream.on("error", () => {});
    if (headers.authorization !== `Bearer ${apiKey}`) {
      const refusal = { "grpc-status": 16, "grpc-message": `${headers.authorization} is unknown` };
      return stream.respond({ "content-type": "application/grpc", ...refusal }, { endStream: true });
    }
    const passed = behind.request({ ...headers, ":scheme": "http" }).on("error", () => stream.close());
    const trailers = {};
    passed.on("trailers", (given) => Object.assign(trailers, given));
    passed.on("response", (reply) => {
      if (stream.closed) return;
      if (reply["grpc-status"]) return stream.respond(reply, { endStream: true });
      stream.respond(reply, { waitForTrailers: true });
      passed.pipe(stream);
    });
    stream.on("wantTrailers", () => stream.sendTrailers(trailers)).on("close", () => passed.close(8));
    stream.pipe(passed);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    behind.destroy();
    server.close();
  });
  return `127.0.0.1:${server.address().port}`;
}
