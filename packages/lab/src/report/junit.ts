import type { Results } from "../experiment/results.ts";
import { sum } from "../statistics/distributions.ts";
import type { Status, TrialResult } from "../trial/result.ts";
import { type Markup, markup } from "./markup.ts";
import { armLabel } from "./wording.ts";

const notXml = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** A suite for each scene, and a case for each trial. An observed trial is skipped, since nothing says that it passed. */
export function junitOf({ scenes, trials }: Results): string {
  const suites = scenes.map(({ name }) => {
    const own = trials.filter(({ scene }) => scene === name);
    return markup`  <testsuite name="${name}" ${totals(own)}>\n${own.map(testCase)}  </testsuite>\n`;
  });
  const xml = markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="sumeru" ${totals(trials)}>\n${suites}</testsuites>\n`;
  return xml.toString().replaceAll(notXml, "");
}

function totals(trials: TrialResult[]): Markup {
  const counted = (wanted: Status): number => trials.filter(({ status }) => status === wanted).length;
  const seconds = sum(trials.map(({ durationMs }) => durationMs)) / 1000;
  return markup`tests="${trials.length}" failures="${counted("failed")}" errors="${counted("error")}" skipped="${counted("observed")}" time="${seconds}"`;
}

function testCase(trial: TrialResult): Markup {
  const { scene, repeat, status, reason, checks, durationMs } = trial;
  const details = checks.flatMap(({ name, passed, detail }) => (passed ? [] : `${name}: ${detail}`)).join("\n\n");
  const body = {
    passed: "",
    failed: markup`<failure message="${reason}">${details}</failure>`,
    error: markup`<error message="${reason}"/>`,
    observed: markup`<skipped message="Observed: the scene has no checks."/>`,
  }[status];
  return markup`    <testcase classname="${scene}" name="${armLabel(trial)} #${repeat}" time="${durationMs / 1000}">${body}</testcase>\n`;
}
