import { chineseWords, corpus, englishWords } from "./corpus.ts";

const count = 30;
const { below, prose } = corpus(3);
const some = (make) => Array.from({ length: count }, (_, position) => make(position));
const between = (words, first, last) => words[first + below(last - first)];
const anyWord = () => between(englishWords, 10, 1000);

/** Neighbouring words from fresh text, so that most phrases occur and some do not. */
const phrase = (length) =>
  prose(1)
    .toLowerCase()
    .split(" ")
    .slice(1, 1 + length)
    .join(" ");

/** The kinds that the target names. */
export const targetQueries = {
  "rare words": some(() => ({ q: between(englishWords, 20_000, 200_000) })),
  "common words": some((position) => ({ q: englishWords[position * 2] })),
  phrases: some((position) => ({ q: `"${phrase(2 + (position % 2))}"` })),
  Chinese: some((position) => ({ q: position % 2 ? chineseWords[position - 1] : between(chineseWords, 70, 20_000) })),
};

export const otherQueries = {
  "two words": some(() => ({ q: `${anyWord()} ${anyWord()}` })),
  "unfinished words": some((position) => ({ q: between(englishWords, 1000, 9000).slice(0, 3 + (position % 3)) })),
  "filtered common words": some((position) => ({
    q: englishWords[position],
    ...[{ folder: "/work/project-7" }, { tool: "Task" }, { role: "user" }, { until: "2026-02-01" }][position % 4],
  })),
};
