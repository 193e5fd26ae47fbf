import fc from "fast-check";
import { expect, test } from "vitest";
import { GrowingText } from "../src/run/growing-text.ts";
import { Secrets } from "../src/secrets.ts";

// A tiny alphabet, so that secrets overlap, nest and repeat.
const text = (minLength, maxLength) => fc.string({ unit: fc.constantFrom("a", "b", "$", "😀"), minLength, maxLength });

test("text masked as it arrives is the text masked whole, however it is split and read", () => {
  const cuts = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 80, maxLength: 80 });
  const property = fc.property(fc.array(text(2, 5), { maxLength: 3 }), text(0, 40), cuts, (values, whole, lengths) => {
    const secrets = new Secrets(values.map((value, at) => [`K${at}`, value]));
    const growing = new GrowingText(secrets);
    let at = 0;
    let read = "";
    for (const length of lengths) {
      growing.add(whole.slice(at, at + length));
      at += length;
      const delta = growing.slice(read.length);
      expect(delta.isWellFormed()).toBe(true);
      read += delta;
    }
    expect(growing.finish(false)).toBe(secrets.mask(whole));
    expect(secrets.mask(whole).startsWith(read)).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a turn cut short inside a secret does not keep its start", () => {
  const growing = new GrowingText(new Secrets([["API_KEY", "sk-0123456789abcdef"]]));
  growing.add("The key is sk-0123456789ab");
  expect(growing.finish(true)).toBe("The key is [secret]");
});

test("data is masked in keys and at depth", () => {
  const secrets = new Secrets([["API_KEY", "sk-0123456789"]]);
  expect(secrets.maskData({ "sk-0123456789": [{ a: "x sk-0123456789" }, 1, null] })).toEqual({
    "[secret:API_KEY]": [{ a: "x [secret:API_KEY]" }, 1, null],
  });
});
