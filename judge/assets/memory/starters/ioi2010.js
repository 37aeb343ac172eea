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

// Tries every two cards, which takes far more than 100 flips.
readLine();
for (let first = 1; first <= 50; first++) {
  for (let second = first + 1; second <= 50; second++) {
    faceup(first);
    faceup(second);
  }
}
