// Runs a whole program anew on each line of input. Whatever fails here is tried again alone.

const fs = require("fs");
const { syncBuiltinESMExports } = require("module");
const { resolve } = require("path");
const { Readable } = require("stream");
const { pathToFileURL } = require("url");

const entry = resolve(process.argv[2]);
const lines = fs.readFileSync(0, "latin1").split("\n").filter(Boolean);
const { readFileSync, readSync } = fs;
const { exit } = process;
const builtIn = new Set(Reflect.ownKeys(globalThis));
const EXITED = new Error("the program has exited");
let unread, stdin, isModule;

function take(count) {
  const taken = unread.subarray(0, count);
  unread = unread.subarray(taken.length);
  return taken;
}

fs.readFileSync = (file, options) => {
  if (file !== 0 && file !== "/dev/stdin") return readFileSync(file, options);
  const encoding = typeof options === "string" ? options : options && options.encoding;
  return encoding ? take(Infinity).toString(encoding) : take(Infinity);
};
fs.readSync = (file, buffer, ...rest) => {
  if (file !== 0) return readSync(file, buffer, ...rest);
  const [offset = 0, length = buffer.length - offset] = rest;
  return take(length).copy(buffer, offset);
};
Object.defineProperty(process, "stdin", {
  get() {
    const read = () => stdin.push(unread.length ? take(Infinity) : null);
    return (stdin = stdin || Object.assign(new Readable({ read }), { fd: 0 }));
  },
});
process.exit = (status) => {
  if (status) exit(status);
  if (stdin) stdin.removeAllListeners();
  throw EXITED;
};
process.on("uncaughtException", (error) => error === EXITED || exit(1));
process.argv.splice(1, 2, entry);
syncBuiltinESMExports();

// Node says this when a run has nothing left to do.
process.on("beforeExit", () => {
  if (process.exitCode || !lines.length) return;
  fs.writeSync(1, "\n");
  [unread, stdin] = [Buffer.from(lines.shift() + "\n", "latin1"), undefined];
  for (const name of Reflect.ownKeys(globalThis)) if (!builtIn.has(name)) delete globalThis[name];
  for (const name of Object.keys(require.cache)) delete require.cache[name];
  if (isModule === undefined) {
    isModule = entry.endsWith(".mjs") || /^import\s/m.test(readFileSync(entry, "utf8"));
  }
  setImmediate(() => {
    if (isModule) import(`${pathToFileURL(entry)}?${lines.length}`);
    else module.constructor._load(entry, null, true);
  });
});
