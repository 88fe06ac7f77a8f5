import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { refuse } from "../refuse.ts";
import type { Services } from "../services.ts";

export function limitSize({ settings: { max_body_bytes: maxSize } }: Services): MiddlewareHandler {
  const nextStep = "Send less, or ask a person to raise server.max_body_bytes in config.yaml.";
  return bodyLimit({
    maxSize,
    onError: () => refuse("REQUEST_TOO_LARGE", `The body is over ${maxSize} bytes`, nextStep),
  });
}
