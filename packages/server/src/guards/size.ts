import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { refuse } from "../refuse.ts";
import type { Services } from "../services.ts";

export function limitSize({ settings: { max_body_bytes: maxSize } }: Services): MiddlewareHandler {
  const nextStep = "Send less, or ask a person to raise server.max_body_bytes in config.yaml.";
  const onError = () => refuse("REQUEST_TOO_LARGE", `The body is over ${maxSize} bytes`, nextStep);
  const limit = bodyLimit({ maxSize, onError });
  return (c, next) => {
    const length = c.req.header("content-length");
    // Hono would first make a stream of the body, which a route may have no use for.
    if (Number(length) <= maxSize && !c.req.header("transfer-encoding")) return next();
    return limit(c, next);
  };
}
