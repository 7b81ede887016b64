import assert from "node:assert/strict";
import { it } from "node:test";
import { areDeleted, followLine } from "../src/lines";

it("follows a line through each kind of edit", () => {
  const before = ["a", "b", "target", "c", "d", "e"];
  const rewrite = Array.from({ length: 3000 }, (_, n) => String(n));
  const cases: Record<string, [string[], number]> = {
    "lines added above": [["x", "y", ...before], 4],
    "lines removed above": [before.slice(2), 0],
    "a copy added further up": [["target", ...before], 3],
    indented: [["x", ...before.map((line) => `  ${line}`)], 3],
    "cut and pasted": [["a", "b", "c", "d", "e", "target"], 5],
    renamed: [["x", "a", "b", "other", "c", "d", "e"], 3],
    "removed with the end of the file": [["a", "b"], 1],
    "too much added to compare": [[...rewrite, ...before], 3002],
  };
  for (const [name, [after, want]] of Object.entries(cases)) {
    assert.equal(followLine(2, before, after, "start"), want, name);
  }
});

it("tells a deleted line from one that is rewritten or moved", () => {
  const cases: [string[], boolean][] = [
    [["a", "b", "c"], true],
    [["a", "other", "b", "c"], false],
    [["a", "b", "c", "target"], false],
  ];
  for (const [after, want] of cases) {
    assert.equal(areDeleted(1, 1, ["a", "target", "b", "c"], after), want, after.join());
  }
});
