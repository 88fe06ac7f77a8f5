import { gather } from "@toolrail/workers";
import { RefusedValueError } from "./query.ts";

const MAX_GROUP = 100;

/**
 * Makes a function whose concurrent calls share one `run`, and so one statement and one commit. `run`
 * starts after the last of them, and gives a result for each input, in order. If the database refuses a value, each
 * input is run by itself, so that only its own call fails. After any other error, they all throw.
 *
 * @example
 * const add = grouped(async (names: string[]) => query("INSERT INTO names SELECT unnest($1::text[]) RETURNING name", names));
 */
export function grouped<Input, Output>(run: (inputs: Input[]) => Promise<Output[]>): (input: Input) => Promise<Output> {
  let group: { inputs: Input[]; outputs: Promise<Output[]> } | undefined;
  return async (input) => {
    if (!group || group.inputs.length >= MAX_GROUP) {
      const inputs: Input[] = [];
      const outputs = new Promise<void>(gather).then(() => {
        if (group?.inputs === inputs) group = undefined;
        return run(inputs);
      });
      group = { inputs, outputs };
    }
    const { inputs, outputs } = group;
    const position = inputs.push(input) - 1;
    try {
      return (await outputs)[position] as Output;
    } catch (error) {
      if (inputs.length === 1 || !(error instanceof RefusedValueError)) throw error;
      return (await run([input]))[0] as Output;
    }
  };
}
