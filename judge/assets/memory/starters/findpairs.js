// Counts the pairs that have been seen. Sometimes more are certain.
function findPairs(known) {
  const seen = [...known].filter((symbol) => symbol !== "-");
  return seen.length - new Set(seen).size;
}

const lines = require("fs").readFileSync(0, "utf8").trim().split("\n");
console.log(lines.map(findPairs).join("\n"));
