import { type Adjusted, holm } from "../statistics/holm.ts";
import { contrastScenes } from "../statistics/paired.ts";
import { alpha, type Count, rateOf } from "../statistics/rate.ts";
import { type Contrast, contrastRates, trialsNeeded } from "../statistics/two-rates.ts";
import { type Question, scenesOf, type Tally } from "./questions.ts";

/** A difference that is surely smaller than this is called none. */
const negligible = 0.1;

export type Verdict = "better" | "worse" | "same" | "too-few";

export interface Comparison extends Omit<Question, "pairs">, Omit<Contrast, "smallestP">, Adjusted {
  scenes: string[];
  test: "fisher" | "sign-flip";
  /** Of `b`. */
  verdict: Verdict;
  /** The verdict as a sentence. */
  finding: string;
  /** What else a reader must know. */
  remarks: string[];
}

type Tested = Question & Contrast & Adjusted;

/** The chance of any false "better" or "worse" among the answers is at most 5%. */
export function answer(questions: readonly Question[]): Comparison[] {
  return holm(questions.map((question) => ({ ...question, ...contrastOf(question) }))).map((tested) => {
    const { pairs, smallestP, ...rest } = tested;
    const scenes = scenesOf(tested);
    const verdict = verdictOf(tested);
    const test = pairs.length === 1 ? "fisher" : "sign-flip";
    return { ...rest, scenes, test, verdict, finding: findingOf(verdict, tested), remarks: remarksOn(verdict, tested) };
  });
}

function contrastOf(
  { pairs }: Question,
  countOf: (tally: Tally, side: "a" | "b") => Count = (tally) => tally,
): Contrast {
  const counts = scenesOf({ pairs }).map((scene) =>
    pairs.filter(([a]) => a.scene === scene).map(([a, b]): [Count, Count] => [countOf(a, "a"), countOf(b, "b")]),
  );
  const only = pairs.length === 1 && counts[0]?.[0];
  return only ? contrastRates(...only) : contrastScenes(counts);
}

function verdictOf({ adjustedP, interval: [low, high] }: Tested): Verdict {
  if (adjustedP < alpha && low > 0) return "better";
  if (adjustedP < alpha && high < 0) return "worse";
  return low > -negligible && high < negligible ? "same" : "too-few";
}

function findingOf(verdict: Verdict, { a, b, pairs }: Tested): string {
  switch (verdict) {
    case "better":
    case "worse":
      return `${b} does ${verdict} than ${a}`;
    case "same":
      return `${b} and ${a} are within ${negligible * 100} points of each other`;
    case "too-few":
      return `Too few ${pairs.length === 1 ? "trials" : "scenes"} to tell ${b} from ${a}`;
  }
}

function remarksOn(verdict: Verdict, tested: Tested): string[] {
  const { pairs, p, adjustedP, smallestP, difference } = tested;
  const errors = pairs.flat().reduce((total, tally) => total + tally.errors, 0);
  if (verdict === "better" || verdict === "worse") {
    // An agent that crashes on the hard cases would otherwise gain by it.
    const loser = verdict === "better" ? "a" : "b";
    const atWorst = ({ passed, judged, errors }: Tally, side: "a" | "b"): Count => ({
      passed: side === loser ? passed + errors : passed,
      judged: judged + errors,
    });
    const worst = errors > 0 && contrastOf(tested, atWorst);
    const holds = !worst || (worst.p < alpha && worst.difference * difference > 0);
    return holds ? [] : [`The trials lost to set-up errors (${errors}) could overturn this. Run them again.`];
  }
  if (verdict === "same") return [];
  if (p < alpha && adjustedP >= alpha) return ["Alone it would count, but among so many comparisons it may be chance."];
  const [pair] = pairs;
  if (pairs.length > 1 || !pair)
    return smallestP < alpha ? [] : ["It takes at least 6 scenes, however often each is repeated."];
  if (difference === 0)
    return smallestP < alpha ? [] : ["No outcome of so few could show a difference. It takes at least 4 of each."];
  const needed = trialsNeeded(rateOf(pair[0]), rateOf(pair[1]));
  return needed > 1000 ? [] : [`If the gap is real, plan on ${Number(needed.toPrecision(2))} or more trials of each.`];
}
