// Changes real samples by their structure, so that most of a sample still passes and the change reaches deep code.
import fc from "fast-check";

const tooDeep = "<too deep>";

export const oddValue = fc.oneof(
  fc.constantFrom(null, true, false, 0, -1, 1.5, 2 ** 53, 1e21, 1e308, "7", "", " ", tooDeep),
  fc.constantFrom([], [null], [[]], ["a"], {}, { toString: null }, { length: 1e9 }, JSON.parse('{"__proto__":[]}')),
  fc.constantFrom("\0", "\ud800", "a\nb", "constructor", "__proto__", "登录".repeat(3000), "0000-01-01T00:00:00.000Z"),
  fc.jsonValue({ maxDepth: 2 }),
);

/** As JSON, in which a part may be nested more deeply than `JSON.stringify` can go. */
export const jsonOf = (value) =>
  (JSON.stringify(value) ?? "").replaceAll(`"${tooDeep}"`, "[".repeat(20_000) + "]".repeat(20_000));

const isParent = (value) => typeof value === "object" && value !== null && Object.keys(value).length > 0;

/** The parent and key that some turns lead to. Going by turns, a long list gets no more of them than one field. */
function placeIn(root, turns) {
  let [parent, key] = [root, "value"];
  for (const turn of turns) {
    if (!isParent(parent[key])) break;
    parent = parent[key];
    key = Object.keys(parent)[turn % Object.keys(parent).length];
  }
  return [parent, key];
}

const edits = {
  replace: (parent, key, { odd }) => Object.defineProperty(parent, key, { value: structuredClone(odd) }),
  graft: (parent, key, { other }) => Object.defineProperty(parent, key, { value: structuredClone(other) }),
  remove: (parent, key) => (Array.isArray(parent) ? parent.splice(key, 1) : delete parent[key]),
  repeat(parent, key) {
    if (Array.isArray(parent)) parent.splice(key, 0, structuredClone(parent[key]));
    else parent[key] = [parent[key]];
  },
};

const turns = fc.array(fc.noBias(fc.nat(9999)), { minLength: 1, maxLength: 9, size: "max" });
const edit = fc.record({
  kind: fc.constantFrom("replace", "replace", "replace", "graft", "remove", "repeat"),
  at: turns,
  from: turns,
  odd: oddValue,
});

/** A copy of an array or object with a few of its parts replaced, moved, removed or repeated. */
export const mutated = (sample, most = 3) =>
  fc.noBias(fc.array(edit, { minLength: 1, maxLength: most, size: "max" })).map((list) => {
    const root = { value: structuredClone(sample) };
    for (const { kind, at, from, odd } of list) {
      const [source, name] = placeIn(root, from);
      if (isParent(root.value)) edits[kind](...placeIn(root, at), { odd, other: source[name] });
    }
    return root.value;
  });
