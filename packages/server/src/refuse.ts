import { failure, type ToolError } from "@toolrail/error-shape";

const STATUS = {
  INVALID_ARGUMENT: 400,
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  REQUEST_TOO_LARGE: 413,
  RATE_LIMITED: 429,
  INTERNAL_ERROR: 500,
  UNAVAILABLE: 503,
};

type Extras = { headers?: Record<string, string>; details?: Partial<ToolError> };

/** The response to a refused request, in Toolrail's error shape. */
export function refuse(code: keyof typeof STATUS, message: string, nextStep: string, extras: Extras = {}): Response {
  const { headers, details } = extras;
  return Response.json(failure(code, message, nextStep, details), { status: STATUS[code], headers });
}
