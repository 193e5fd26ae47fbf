const monthsOf = { monthly: 1, quarterly: 3, yearly: 12 };

function addMonths(day, months) {
  const date = new Date(day);
  date.setUTCMonth(date.getUTCMonth() + months);
  return date.toISOString().slice(0, 10);
}

export function billingDates(start, plan, count) {
  if (!Object.hasOwn(monthsOf, plan)) throw new RangeError(`Unknown plan: ${plan}`);
  const dates = [];
  for (let last = start; dates.length < count; dates.push(last)) last = addMonths(last, monthsOf[plan]);
  return dates;
}
