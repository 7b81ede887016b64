function rateLimit({ perMinute }) {
  const windows = new Map();
  return (req, res, next) => {
    const minute = Math.floor(Date.now() / 60000);
    const last = windows.get(req.ip);
    const hits = last?.minute === minute ? last.hits + 1 : 1;
    windows.set(req.ip, { minute, hits });
    if (hits > perMinute) return res.status(429).send("Too many requests");
    next();
  };
}

module.exports = { rateLimit };
