const { randomSlug } = require("../lib/slug");

const targets = new Map();

function shorten(req, res) {
  const slug = randomSlug();
  targets.set(slug, req.body.url);
  res.status(201).json({ slug });
}

function follow(req, res) {
  const target = new URL(targets.get(req.params.slug));
  res.redirect(301, target.href);
}

module.exports = { shorten, follow };
