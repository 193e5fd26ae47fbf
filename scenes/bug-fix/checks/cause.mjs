import assert from "node:assert/strict";

const { billingDates } = await import(`${process.cwd()}/src/billing.js`);

assert.deepEqual(billingDates("2027-01-31", "monthly", 3), ["2027-02-28", "2027-03-31", "2027-04-30"]);
assert.deepEqual(billingDates("2027-11-30", "quarterly", 2), ["2028-02-29", "2028-05-30"]);
assert.deepEqual(billingDates("2028-02-29", "yearly", 4), ["2029-02-28", "2030-02-28", "2031-02-28", "2032-02-29"]);
assert.deepEqual(billingDates("2027-02-28", "monthly", 2), ["2027-03-28", "2027-04-28"]);
assert.deepEqual(billingDates("2027-01-31", "monthly", 0), []);
