const fs = require("fs");

// The judge sends one line and then waits, so each read gives one reply.
function readLine() {
  const buffer = Buffer.alloc(16);
  return buffer.toString("utf8", 0, fs.readSync(0, buffer)).trim();
}

function faceup(card) {
  fs.writeSync(1, `faceup ${card}\n`);
  return readLine();
}

// This takes one turn and stops. Go on until every letter is won.
const n = Number(readLine());
const first = faceup(1);
const second = faceup(2 * n);
console.error("saw", first, "and", second);
