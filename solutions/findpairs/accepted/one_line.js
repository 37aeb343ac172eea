// findPairs, one line and no more: every case needs a fresh start.

const [known] = require("fs").readFileSync(0, "utf8").split(/\s+/);
const counts = [...new Set(known.replace(/-/g, ""))].map((letter) => known.split(letter).length - 1);
const pairs = known.length / 2;
const twice = counts.filter((count) => count === 2).length;
console.log(counts.length === pairs || pairs - twice === 1 ? pairs : twice);
