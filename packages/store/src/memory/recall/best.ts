/** The positions of the highest `count` scores above zero that pass the test, best first. Of equals, the later. */
export function bestOf(scores: ArrayLike<number>, count: number, passes: (at: number) => boolean): number[] {
  const byScore = (a: number, b: number) => (scores[b] as number) - (scores[a] as number) || b - a;
  let kept: number[] = [];
  let floor = 0;
  for (let at = scores.length - 1; at >= 0 && count > 0; at--) {
    if (!((scores[at] as number) > floor) || !passes(at) || kept.push(at) < 2 * count) continue;
    kept = kept.sort(byScore).slice(0, count);
    floor = scores[kept[count - 1] as number] as number;
  }
  return kept.sort(byScore).slice(0, count);
}
