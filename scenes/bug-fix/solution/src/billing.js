const monthsOf = { monthly: 1, quarterly: 3, yearly: 12 };

function addMonths(day, months) {
  const [year, month, date] = day.split("-").map(Number);
  const inMonth = new Date(Date.UTC(year, month + months, 0));
  inMonth.setUTCDate(Math.min(date, inMonth.getUTCDate()));
  return inMonth.toISOString().slice(0, 10);
}

export function billingDates(start, plan, count) {
  if (!Object.hasOwn(monthsOf, plan)) throw new RangeError(`Unknown plan: ${plan}`);
  // Each date counts from the start, so that one short month does not shorten all that follow.
  return Array.from({ length: count }, (_, index) => addMonths(start, (index + 1) * monthsOf[plan]));
}
