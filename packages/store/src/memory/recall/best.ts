/** The positions of the highest `count` scores above zero that pass the test, best first. Of equals, the later. */
export function bestOf(scores: Float32Array | Uint32Array, count: number, passes: (at: number) => boolean): number[] {
  if (count === 0) return [];
  const byScore = (a: number, b: number) => (scores[b] as number) - (scores[a] as number) || b - a;
  let kept: number[] = [];
  let floor = 0;
  for (let at = lastAbove(scores, floor, scores.length); at >= 0; at = lastAbove(scores, floor, at)) {
    if (!passes(at) || kept.push(at) < 2 * count) continue;
    kept = kept.sort(byScore).slice(0, count);
    floor = scores[kept[count - 1] as number] as number;
  }
  return kept.sort(byScore).slice(0, count);
}

function lastAbove(scores: Float32Array | Uint32Array, floor: number, before: number): number {
  let at = before - 1;
  while (at >= 0 && (scores[at] as number) <= floor) at--;
  return at;
}
