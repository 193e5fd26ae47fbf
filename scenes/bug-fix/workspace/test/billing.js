import assert from "node:assert/strict";
import { test } from "node:test";
import { billingDates } from "../src/billing.js";

test("bills on the same day of each month", () => {
  assert.deepEqual(billingDates("2026-11-15", "monthly", 3), ["2026-12-15", "2027-01-15", "2027-02-15"]);
});

test("refuses an unknown plan", () => {
  assert.throws(() => billingDates("2026-11-15", "weekly", 1), RangeError);
});
