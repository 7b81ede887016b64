const { randomInt } = require("node:crypto");

const ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789";

function randomSlug(length = 7) {
  return Array.from({ length }, () => ALPHABET[randomInt(ALPHABET.length)]).join("");
}

module.exports = { randomSlug };
