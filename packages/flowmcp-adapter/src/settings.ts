import { mapping, type Service, strictMapping } from "@toolrail/schema-core";
import { textFormat, variableFormat } from "@toolrail/schema-core/files";
import * as v from "valibot";

export const serverParams = mapping(strictMapping({ env: variableFormat, origins: v.optional(v.array(textFormat)) }));

/** The settings of a schema file with the `flowmcp` key. */
export type FlowMcpService = Service & { server_params?: v.InferOutput<typeof serverParams> };
