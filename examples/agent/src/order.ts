import { describeStep } from "@toolrail/agent";
import { inShop } from "./in-shop.ts";

await inShop((agent) =>
  agent.ask("Order two bags of Ethiopia Yirgacheffe, and pay with my default payment method.", {}, (step) => {
    for (const line of describeStep(step)) console.error(line);
  }),
);
