import assert from "node:assert/strict";

const { billingDates } = await import(`${process.cwd()}/src/billing.js`);

assert.deepEqual(billingDates("2027-01-31", "monthly", 1), ["2027-02-28"]);
