function findPairs(known) {
  // Work out the answer from `known`.
  return -1;
}

const lines = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
console.log(lines.map(findPairs).join("\n"));
