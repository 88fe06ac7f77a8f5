import { expect, test } from "vitest";
import { inferEffect } from "./index.ts";

const inputOf = (properties) => ({ type: "object", properties });
const TEXT = { type: "string" };

function infer(route, id, summary = "", more = {}) {
  const [method, path] = route.split(" ");
  return inferEffect({ method, path, id, summary, ...more });
}

test.each([
  ["POST /secret/destroy/{path}", "kv-v2-destroy-versions"],
  ["POST /users/{id}/messages/batchDelete", "mail.users.messages.batchDelete", "Deletes many messages by ID."],
  ["POST /calendars/{id}/clear", "calendar.calendars.clear", "Clears a primary calendar."],
  ["POST /chat.delete", "chat_delete"],
  ["GET /auth.revoke", "auth_revoke", "Revokes a token."],
  ["GET /#Action=DeleteQueue", "GET_DeleteQueue"],
  ["GET /api.php?action=delete_user", "api"],
  ["POST /v1/{name}:cancel", "op7"],
  ["POST /deleteuser", "postDeleteuser"],
  ["PUT /rooms/{id}/x", "op8", "[Beta] This endpoint permanently removes the room"],
  ["POST /accounts/{id}/close", "close", "Close an account"],
  ["POST /keys/{id}/rotate", "rotateKey"],
  ["POST /pods/{name}/eviction", "createPodEviction", "create eviction of a Pod"],
  ["POST /disks/{id}/snapshots/{name}", "op9", "Restore a disk to a snapshot"],
  ["POST /payments/{id}/refunds", "postRefunds"],
  ["POST /flows/{id}/archive", "archiveFlow", "Archive a flow", { details: "This cannot be undone." }],
  ["POST /search/purge", "searchAndDelete", "Search for records and delete them"],
])("%s is destructive", (...operation) => {
  expect(infer(...operation).effect).toBe("destructive");
});

test.each([
  ["GET /sms", "sms", "Send an SMS"],
  ["GET /sms", "getSms", "Sends SMS to a number"],
  ["GET /sms/send", "getSmsSend", "GET /sms/send"],
  ["GET /session/logout", "getSessionLogout"],
  ["GET /plants/{id}", "waterPlant", "Water a plant"],
  ["GET /pages/host", "HostPage", "Host pages", { details: "You can host pages here." }],
  ["GET /order", "order", "Place an order"],
  ["GET /creds/{name}", "database-generate-credentials"],
  ["GET /#Action=PurchaseOffering", "GET_PurchaseOffering"],
  ["POST /saved-searches", "createSavedSearch", "Create a saved search"],
  ["POST /searches", "postSearches", "Search", { makesSomething: true }],
  ["POST /balance_lookups", "lookUpBalance", "Look up a balance"],
  ["POST /lists", "postLists"],
  ["POST /items/{id}/list", "listItem", "List an item for sale"],
  ["POST /notifications/read", "readNotifications", "Read notifications"],
  ["POST /users/lookup", "getOrCreateUser", "Get a user"],
  ["POST /oauth/token", "getToken", "Get an access token"],
  ["POST /otp/check", "checkOtp", "Check the code"],
  ["POST /domains/{id}/validate", "validateDomain", "Validate a domain"],
  ["POST /quote", "quote", "Get a quote"],
  ["POST /issues/{id}/close", "closeIssue", "Close an issue"],
  ["POST /secret/data/{path}", "kv-write", "Write, read, and delete data"],
  ["POST /messages/{id}/untrash", "untrash", "Removes the message from the trash"],
  ["POST /carts", "createEmptyCart"],
  ["PUT /search", "search", "Search"],
  ["POST /counters/bump", "getAndIncr"],
  ["POST /problems/x", "findProblems", "Find and fix problems"],
  ["POST /findReplace", "findReplace"],
  ["POST /search/reindex", "searchReindex"],
  ["POST /items/check", "checkItem", "Check off an item"],
  ["POST /invoices/match", "matchInvoice", "Match a payment to an invoice"],
  ["POST /volumes/encrypt", "encryptVolume", "Encrypt a volume"],
  ["GET /jobs/{id}/execute", "executeJob", "Execute a job"],
  ["GET /transfer", "transferFunds", "Transfer funds"],
  ["GET /email/confirm", "confirmEmail", "Confirm email"],
  ["POST /users/{id}/filter", "filter"],
  ["POST /filter", "createFilter", "Create a filter", { input: inputOf({ offset: {}, limit: {} }) }],
  ["POST /messages/{id}/restore", "restoreMessage", "Restore a message"],
])("%s is a write", (...operation) => {
  expect(infer(...operation).effect).toBe("write");
});

test.each([
  ["POST /query", "query", "Query the data", { input: inputOf({ query: TEXT }) }],
  ["POST /query", "query", "Query the data"],
  ["POST /graphql", "getData", "Get data", { input: inputOf({ query: TEXT }) }],
  ["POST /api", "search", "Search", { input: inputOf({ query: TEXT, variables: { type: "object" } }) }],
  ["POST /search", "search", "Search rows", { input: inputOf({ sql: TEXT }) }],
  ["POST /search", "search", "Search", { input: inputOf({ q: { ...TEXT, description: "A Cypher statement" } }) }],
  ["POST /rows/get", "getRows", "Get rows", { input: inputOf({ script: TEXT }) }],
])("%s is a write, since it runs its caller's code", (...operation) => {
  expect(infer(...operation).effect).toBe("write");
});

test.each([
  ["POST /indexes/{uid}/search", "search", "Search with POST", { input: inputOf({ q: TEXT }) }],
  ["POST /orders/search", "postOrdersSearch", "POST /orders/search"],
  ["POST /databases/{id}/query", "query", "Query a database", { input: inputOf({ filter: { type: "object" } }) }],
  ["POST /#X-Amz-Target=Store.DescribeImport", "DescribeImport"],
  ["POST /plants/filter", "read_plants", "Read Plants"],
  ["POST /plants/paginate", "paginate_plants", "", { input: inputOf({ page: {}, limit: {} }) }],
  ["POST /beds/{id}/plants", "filterPlants", "", { input: inputOf({ offset: {}, limit: {} }) }],
  ["POST /item/get", "itemGet", "Retrieve an item"],
  ["POST /markdown", "renderMarkdown", "Render a document as HTML"],
  ["GET /refunds/{id}", "getRefund", "Refund details"],
  ["GET /trash", "listTrash", "List the trash"],
  ["GET /update-history", "getUpdateHistory", "Update history"],
  ["GET /trash", "trash"],
  ["POST /getUploadStatus", "getUploadStatus", "Gets the status of an upload"],
  ["GET /qr", "qr", "Generate a QR code"],
  ["GET /daemonsets/{name}", "watchDaemonSet", "watch changes to an object"],
  ["GET /secret/data/{path}", "kv-read", "Write, read, and delete data"],
  ["HEAD /delete", "delete"],
  ["POST /people/search", "searchPeople", "Search and filter people"],
  ["GET /reports/run", "runReport", "Run a report"],
  ["GET /transfer", "transferHistory", "Transfer history"],
  ["GET /withdraw/history", "withdrawHistory", "Withdraw history"],
])("%s is a read", (...operation) => {
  expect(infer(...operation).effect).toBe("read");
});

test("gives a reason only when words decided", () => {
  expect(infer("POST /x", "messages.batchDelete").effect_reason).toBe('its id says "delete"');
  expect(infer("DELETE /x", "delete")).toEqual({ effect: "destructive" });
  expect(infer("POST /x", "create")).toEqual({ effect: "write" });
});

test("needs no method, and never goes below what the source knows", () => {
  expect(inferEffect({ id: "issueDelete", atLeast: "write" }).effect).toBe("destructive");
  expect(inferEffect({ id: "searchIssues", method: "POST", atLeast: "write" }).effect).toBe("write");
  expect(inferEffect({ id: "viewer", atLeast: "read" }).effect).toBe("read");
});
