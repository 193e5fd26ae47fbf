import fc from "fast-check";
import { expect, test } from "vitest";
import { shorten } from "../src/shorten.ts";

test("a shortened text fits, is well formed, and says how much is missing", () => {
  const long = fc.string({ unit: "binary", minLength: 201, maxLength: 400 });
  const property = fc.property(long, fc.integer({ min: 40, max: 200 }), (text, most) => {
    const short = shorten(text, most);
    const [mark, count] = /\n\[(\d+) characters are left out]\n/.exec(short);
    expect(short.length).toBeLessThanOrEqual(most);
    expect(short.isWellFormed()).toBe(true);
    expect(short.length - mark.length + Number(count)).toBe(text.length);
    expect(shorten(short, most)).toBe(short);
  });
  fc.assert(property, { seed: 1 });
});
