import assert from "node:assert/strict";
import { test } from "node:test";
import { discounted, total } from "../src/basket.js";

test("total counts each line's quantity", () => {
  assert.equal(total([{ cents: 250, quantity: 2 }]), 500);
});

test("discounted takes off a percentage", () => {
  assert.equal(discounted(2000, 10), 1800);
});
