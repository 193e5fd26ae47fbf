// The days and months that a question names.
const monthNames = "january february march april may june july august september october november december".split(" ");
const month = `(?<name>${monthNames.map((name) => `${name.slice(0, 3)}(?:${name.slice(3)})?`).join("|")}|sept)\\b\\.?`;
const day = String.raw`(?<day>\d{1,2})(?:st|nd|rd|th)?\b`;
const year = String.raw`(?<year>(?:19|20)\d\d)`;

/** The more that a form says, the earlier it comes. */
const forms = [
  String.raw`\b${year}[-/](?<month>\d{1,2})(?:[-/](?<day>\d{1,2}))?\b`,
  String.raw`(?:${year}\s*年\s*)?(?<month>\d{1,2})\s*月(?:\s*(?<day>\d{1,2})\s*[日号號])?`,
  String.raw`\b${day} (?:of )?${month}(?:,? ?${year})?`,
  String.raw`\b${month} ${day}(?:,? ?${year})?`,
  String.raw`\b${month},? (?:of )?${year}`,
  // Alone, "may" and "march" are mostly verbs.
  String.raw`\b(?:in|of|during|since|last|early|mid|late)[ -]${month}`,
  String.raw`\b(?:in|of|during) ${year}\b|\b(?<chineseYear>(?:19|20)\d\d)\s*年`,
].map((form) => new RegExp(form, "i"));

/** The dates in a longer message are mostly those of a pasted log. */
const longestQuestion = 500;
const daySeconds = 86_400;
/** In days before now. */
const recent: [RegExp, first: number, last: number][] = [
  [/\byesterday\b|昨天|昨晚/i, 2, 0.5],
  [/\blast week\b|上(个|個)?(周|週|星期)/i, 14, 2],
  [/\blast month\b|上(个|個)月/i, 62, 7],
];

/** In seconds since 1970. The end is not part of it. */
export type Period = [start: number, end: number];

export function isIn(periods: Period[], seconds: number): boolean {
  for (const period of periods) if (seconds >= period[0] && seconds < period[1]) return true;
  return false;
}

/** What is named without a year may be in any of the last ten. */
export function periodsIn(text: string, now = new Date()): Period[] {
  if (text.length > longestQuestion) return [];
  const named = forms.map((form) => form.exec(text)?.groups).find(Boolean);
  if (!named) {
    const ago = (days: number) => now.getTime() / 1000 - days * daySeconds;
    return recent.filter(([words]) => words.test(text)).map(([, first, last]) => [ago(first), ago(last)]);
  }
  const start = named.name?.slice(0, 3).toLowerCase();
  const monthIndex = start ? monthNames.findIndex((name) => name.startsWith(start)) : Number(named.month) - 1;
  const givenYear = named.year ?? named.chineseYear;
  const years = givenYear ? [Number(givenYear)] : Array.from({ length: 10 }, (_, ago) => now.getUTCFullYear() - ago);
  return years.map((year) => {
    const at = (month: number, day = 1) => Date.UTC(year, month, day) / 1000;
    if (Number.isNaN(monthIndex)) return [at(0), at(12)];
    if (!named.day) return [at(monthIndex), at(monthIndex + 1)];
    // A day early for time zones, and some days late, since what happened on a day is often told after it.
    return [at(monthIndex, Number(named.day) - 1), at(monthIndex, Number(named.day) + 4)];
  });
}
