const fs = require("fs");

// The judge sends one line and then waits, so each read gives one reply.
function readNumber() {
  const buffer = Buffer.alloc(16);
  return Number(buffer.toString("utf8", 0, fs.readSync(0, buffer)));
}

function faceup(card) {
  fs.writeSync(1, `faceup ${card}\n`);
  return readNumber();
}

// Looks at every card, and then collects the pairs. Fewer flips are possible.
const n = readNumber();
const seenAt = Array.from({ length: n }, () => []);
for (let card = 1; card <= 2 * n; card++) seenAt[faceup(card) - 1].push(card);
for (const [first, second] of seenAt) {
  faceup(first);
  faceup(second);
  fs.writeSync(1, `matched ${first} ${second}\n`);
}
