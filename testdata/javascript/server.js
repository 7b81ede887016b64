const express = require("express");
const { rateLimit } = require("./middleware/rate-limit");
const links = require("./routes/links");

const app = express();
app.use(express.json(), rateLimit({ perMinute: 60 }));
app.post("/links", links.shorten);
app.get("/:slug", links.follow);
app.listen(process.env.PORT);
