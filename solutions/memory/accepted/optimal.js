// Best play: open each turn with a new card, and take a pair as soon as both cards are known.
const fs = require("fs");

const buffer = Buffer.alloc(64);

// The judge sends one line and then waits, so one read is one number.
function readNumber() {
  return Number(buffer.toString("latin1", 0, fs.readSync(0, buffer)));
}

function faceup(card) {
  fs.writeSync(1, `faceup ${card}\n`);
  return readNumber();
}

function matched(p, q) {
  fs.writeSync(1, `matched ${p} ${q}\n`);
}

const pairs = readNumber();
const seenAt = new Int32Array(pairs + 1);
for (let next = 1; next <= 2 * pairs; ) {
  const first = next++;
  const value = faceup(first);
  if (seenAt[value]) {
    faceup(seenAt[value]);
    matched(first, seenAt[value]);
    continue;
  }
  seenAt[value] = first;
  const second = next++;
  const other = faceup(second);
  if (other === value) {
    matched(first, second);
  } else if (seenAt[other]) {
    faceup(second);
    faceup(seenAt[other]);
    matched(second, seenAt[other]);
  } else {
    seenAt[other] = second;
  }
}
