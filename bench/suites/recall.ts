// Memory, through the built server's routes.
// - LoCoMo: each conversation is a project, and each of its sessions a capture. A message is "Speaker: text [image's
//   caption]" at its session's time. The figure is the mean share of a question's evidence turns among the first ten
//   results, over categories 1 to 4. Give the file as `-- recall FILE` or in LOCOMO. The ranking was tuned on conv-26,
//   30, 41 and 42. Vectors are from all-MiniLM-L6-v2, and are kept between runs.
// - The gate: how often `/memory/prompt` gives a block for a message on another subject, and how often a fact that was
//   told once is in the block for a message about it. The gate was tuned on these same messages.
// - Speed: 1,000,000 turns in one project. `-- recall quality` or `speed` runs one half.
//   Each query is new, and made as the corpus is, so it has its commonest words.
import { startHouse } from "@sumeru/test/house";
import { startEmbeddings } from "../recall/embeddings.ts";
import { chineseFacts, englishFacts } from "../recall/facts.ts";
import { largeProject, largeScope } from "../recall/large-project.ts";
import { readLocomo, shareFound } from "../recall/locomo.ts";
import { chineseMessages, codingMessages, everydayMessages } from "../recall/unrelated.ts";
import { corpus } from "../record/corpus.ts";
import { median, memoryOf, percentile, report, timed } from "../report.ts";

const gateways = Object.fromEntries(largeScope.gateways.map((name) => [name, { adapter: "demo", memory: true }]));
const unrelated = [...codingMessages, ...everydayMessages, ...chineseMessages];

export default async function recall(args) {
  const part = args.find((arg) => ["quality", "speed"].includes(arg));
  const file = args.find((arg) => arg !== part) ?? process.env.LOCOMO;
  if (part !== "speed") {
    if (!file) console.log("  Skipped LoCoMo: give its file as `npm run bench -- recall FILE`, or in LOCOMO.");
    const conversations = file ? readLocomo(file) : [];
    await measureQuality(conversations, { method: "keyword" }, 72);
    const embeddings = await startEmbeddings();
    try {
      if (embeddings) await measureQuality(conversations, { method: "hybrid", embeddings: embeddings.settings }, 77);
    } finally {
      embeddings?.stop();
    }
  }
  if (part !== "quality") await measureSpeed();
}

async function call(house, method, path, body) {
  const { status, value } = await house.call(method, path, body);
  if (status >= 300) throw new Error(JSON.stringify(value));
  return value;
}
const ask = async (house, query) => (await call(house, "GET", `/memory/recall?${new URLSearchParams(query)}`)).results;
const prompt = async (house, project, prompt) =>
  (await call(house, "POST", "/memory/prompt", { project, prompt })).results;

async function percentOf(items, score) {
  let sum = 0;
  for (const item of items) sum += await score(item);
  return (100 * sum) / items.length;
}

async function measureQuality(conversations, memory, atLeast) {
  const house = await startHouse({ gateways, memory: { ...memory, timeoutMs: 120_000 } });
  if (conversations.length) await measureLocomo(house, conversations, memory.method, atLeast);

  const facts = [...englishFacts, ...chineseFacts];
  for (const { fact } of facts) await call(house, "POST", "/memory", { project: "facts", content: fact });
  for (const [language, some] of Object.entries({ English: englishFacts, Chinese: chineseFacts })) {
    const cases = some.flatMap(({ fact, messages }) => messages.map((message) => ({ fact, message })));
    const isGiven = async ({ fact, message }) =>
      (await prompt(house, "facts", message)).some((it) => it.content === fact);
    report(`${memory.method}: a fact told once is given, in ${language}`, await percentOf(cases, isGiven), "%");
  }
  const noise = await percentOf(unrelated, async (message) => (await prompt(house, "facts", message)).length > 0);
  report(`${memory.method}: unrelated messages that get a memory, few turns`, noise, "%", { atMost: 9.9 });
  await house.stop();
}

async function measureLocomo(house, conversations, method, atLeast) {
  const labels = new Map();
  for (const { project, sessions } of conversations) {
    for (const { labels: ofTurns, ...capture } of sessions) {
      labels.set((await call(house, "POST", "/memory/capture", { project, ...capture })).id, ofTurns);
    }
  }
  const labelsOf = (results) => results.map(({ sessionId, index }) => labels.get(sessionId)[index]);
  const questions = conversations.flatMap(({ project, questions }) => questions.map((it) => ({ project, ...it })));
  const recallAt10 = (method) =>
    percentOf(questions, async ({ project, question: q, evidence }) =>
      shareFound(evidence, labelsOf(await ask(house, { project, q, limit: 10, method }))),
    );
  report(`${method}: Recall@10 on LoCoMo, ${questions.length} questions`, await recallAt10(method), "%", { atLeast });
  if (method === "hybrid") report("vector: Recall@10 on LoCoMo", await recallAt10("vector"), "%");

  const hasEvidence = async ({ project, question, evidence }) =>
    shareFound(evidence, labelsOf(await prompt(house, project, question))) > 0;
  report(`${method}: questions that get some evidence automatically`, await percentOf(questions, hasEvidence), "%");
  const pairs = conversations.flatMap(({ project }) => unrelated.map((message) => [project, message]));
  const noise = await percentOf(pairs, async (pair) => (await prompt(house, ...pair)).length > 0);
  report(`${method}: unrelated messages that get a memory, LoCoMo`, noise, "%", { atMost: 9.9 });
}

async function measureSpeed() {
  const dataDir = await largeProject(1_000_000);
  const house = await startHouse({ gateways }, { dataDir });
  const { project } = largeScope;
  const { prose } = corpus(7);
  report("The first recall after a start", await timed(() => ask(house, { project, q: prose(1) })), "ms");
  for (let warm = 0; warm < 20; warm++) await ask(house, { project, q: prose(1, warm % 2) });

  const kinds = {
    "Recall, an English sentence": () => ask(house, { project, q: prose(1), limit: 10 }),
    "Recall, a Chinese sentence": () => ask(house, { project, q: prose(1, true), limit: 10 }),
    "Recall, a sentence with a date": () => ask(house, { project, q: `${prose(1)} in May 2026`, limit: 10 }),
    "Automatic recall, three sentences": () => prompt(house, project, prose(3)),
    "Automatic recall, 200 sentences": () => prompt(house, project, prose(200)),
  };
  for (const [name, work] of Object.entries(kinds)) {
    const times = [];
    while (times.length < 200) times.push(await timed(work));
    report(`${name}, p50`, median(times), "ms");
    report(`${name}, p95`, percentile(times, 0.95), "ms", { atMost: 30 });
  }
  report("The server's memory", memoryOf(house.pid), "MiB");
}
