import { storageError } from "@toolrail/error-shape";
import {
  createGateway,
  type Gateway,
  type GatewayOptions,
  memoryStores,
  type Result,
  type Stores,
} from "@toolrail/gateway";
import type { Credentials } from "@toolrail/schema-core";
import type { HomePaths } from "../paths.ts";

type Door<Given extends unknown[], Data> = (...given: Given) => Promise<Result<Data>>;

/**
 * A gateway in which a broken file stops only what rests on it. Browsing goes on without `.env`, and history without
 * config.yaml, each with a warning. A call needs both: they hold its policy, its proxy and the choice of its ledger.
 */
export function gatewayDespiteFaults(
  options: GatewayOptions & { stores: Stores },
  paths: HomePaths,
  credentials: Credentials,
): Gateway {
  const whole = createGateway(options);
  const noEnv = createGateway({ ...options, credentials, executors: {}, stores: memoryStores() });
  // Recovering a dead process's record would set its expiry by the default retention. It is shown, and left as it is.
  const swap = () => Promise.reject(storageError("its settings cannot be read", "The ledger"));
  const stores = replacing(options.stores, "ledger", () => replacing(options.stores.ledger, "swap", () => swap));
  const noConfig = createGateway({ ...options, settings: undefined, executors: {}, stores });
  const browsing = <Given extends unknown[], Data>(pick: (gateway: Gateway) => Door<Given, Data>) =>
    orElse(pick(whole), (file) => file === paths.env, pick(noEnv));
  return {
    ...whole,
    search: browsing(({ search }) => search),
    list: browsing(({ list }) => list),
    describe: browsing(({ describe }) => describe),
    definitions: browsing(({ definitions }) => definitions),
    namespaces: browsing(({ namespaces }) => namespaces),
    library: {
      search: browsing(({ library }) => library.search),
      documents: browsing(({ library }) => library.documents),
      read: browsing(({ library }) => library.read),
      prompts: browsing(({ library }) => library.prompts),
      fillPrompt: browsing(({ library }) => library.fillPrompt),
    },
    operator: {
      ...whole.operator,
      history: orElse(whole.operator.history, (file) => file !== paths.env, noConfig.operator.history),
    },
  };
}

/** A home's stores are chosen and opened at their first use, so they cannot be copied. */
function replacing<Whole extends object, Key extends keyof Whole>(
  whole: Whole,
  key: Key,
  part: () => Whole[Key],
): Whole {
  return new Proxy(whole, { get: (_, name) => (name === key ? part() : whole[name as keyof Whole]) });
}

function orElse<Given extends unknown[], Data>(
  door: Door<Given, Data>,
  canDoWithout: (file: unknown) => boolean,
  other: Door<Given, Data>,
): Door<Given, Data> {
  return async (...given) => {
    const first = await door(...given);
    if (first.ok || first.error.code !== "INVALID_FILE" || !canDoWithout(first.error.file)) return first;
    const second = await other(...given);
    return second.ok ? { ...second, warnings: [first.error.message, ...(second.warnings ?? [])] } : second;
  };
}
