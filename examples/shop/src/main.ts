import { startShop } from "./index.ts";

const shop = await startShop({ port: 4010, token: process.env.SHOP_TOKEN || undefined });
console.log(`The shop is open. Its OpenAPI document is at ${shop.url}/openapi.yaml`);
