import { expect, test } from "vitest";
import { nearest, unknownField } from "./index.ts";

const pairs = (text) => text.split(/,\s+/).map((pair) => pair.split(" "));

test.each(
  pairs(`opne open, PerPage per_page, perpage perPage, ASC asc, in-progress IN_PROGRESS, us US, gren green, txt text,
    closd closed, pendng pending, cancelled canceled, seperate separate, archoved archived, titl title, label labels,
    shop_chekout shop_checkout, shop_lsitItems shop_listItems, shop_gett shop_get, eu_west_1 eu-west-1`),
)("%s is a mistake for %s", (typed, intended) => expect(nearest(typed, [intended, "other"])).toBe(intended));

test.each(
  pairs(`inactive active, unsubscribe subscribe, exclude include, disabled enabled, decrypt encrypt, export import,
    async sync, is_async isSync, desc asc, gte lte, lt lte, min_price max_price, female male, unlock lock, block lock,
    send sent, payer payee, employer employee, revoke invoke, remove remote, stage state, cloned closed, start star,
    getUser setUser, repo_unstar repo_star, deleteContract deleteContact, reset resent, debt debit, trial trail,
    Iceland Ireland, Austria Australia, Niger Nigeria, Gambia Zambia, AUD AED, IRN INR, en-US en-UK, weekly biweekly, on no,
    -created created, >= <=, -1 1, 1-2 12, 1.5 15, 01 1, eu-3 eu-1, 1m 1M, Mb MB, 09:00 09:00Z, http https,
    unlock unblock, unlocked unblocked, liked linked, exiting existing, relay replay, reply replay, sales scales`),
)("%s and %s are not mistakes for each other", (a, b) => {
  expect([nearest(a, [b]), nearest(b, [a])]).toEqual([undefined, undefined]);
});

test("a word that could stand for two candidates stands for neither", () => {
  expect(nearest("closd", ["closed", "closid"])).toBeUndefined();
  expect(nearest("Label", ["labels", "label"])).toBe("label");
});

test.each([
  ["key", "idempotency_key", true],
  ["idempotencyKey", "key", true],
  ["confirm", "no_confirm", false],
  ["no_dry_run", "dry_run", false],
  ["disallow", "allow", false],
])("the field %s suggests %s: %s", (name, known, isSuggested) => {
  expect(unknownField({ [name]: 1 }, [known]).error.message.includes("did you mean")).toBe(isSuggested);
});
