const assert = require("node:assert");
const test = require("node:test");
const { randomSlug } = require("../lib/slug");

test("a slug has the length that was asked for", () => {
  assert.equal(randomSlug(4).length, 4);
});
