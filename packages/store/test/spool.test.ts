import { expect, test } from "vitest";
import { Spool } from "../src/bundles/spool.ts";

test.for([0, 1, 3, 40])("a spool gives back %i pieces of text, as often as it is asked", (count) => {
  const pieces = Array.from({ length: count }, (_, at) => `${at} 重定向 `.repeat(9000 + at));
  const spool = new Spool();
  for (const piece of pieces) spool.write(piece);
  const whole = Buffer.from(pieces.join(""));
  expect(spool.bytes).toBe(whole.length);
  for (let round = 0; round < 2; round++) expect(Buffer.concat([...spool.chunks()]).equals(whole)).toBe(true);
  spool.close();
});
