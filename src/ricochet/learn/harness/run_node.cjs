// Answers boards with a JavaScript solution, loaded afresh for each. runner.py gives the protocol.
// Usage: node run_node.cjs FILE
"use strict";

const fs = require("fs");
const { Readable } = require("stream");
const util = require("util");
const vm = require("vm");
const { Worker, isMainThread, workerData } = require("worker_threads");

const STACK_MB = 64;
const FILENAME = "solution.js";

let pending = "";
let loading = false;
let skipped = false;

function flush() {
  const bytes = Buffer.from(pending);
  pending = "";
  for (let done = 0; done < bytes.length; ) done += fs.writeSync(1, bytes, done);
}

function print(text) {
  pending += text;
  if (pending.length > 8192) flush();
  return true;
}

function reply(kind, line = 0, text = "") {
  print(`\x1ericochet ${kind} ${line} ${text.slice(0, 500).replace(/\s+/g, " ")}\n`);
  flush();
}

function replyWithError(kind, error) {
  const line = /solution\.js:(\d+)/.exec(error?.stack ?? "")?.[1];
  const text = error instanceof Error ? `${error.name}: ${error.message}` : util.inspect(error);
  reply(text.includes("Maximum call stack") ? "overflow" : kind, line, text);
}

function* requests() {
  const buffer = Buffer.alloc(1 << 16);
  let text = "";
  for (let size; (size = fs.readSync(0, buffer)) > 0; ) {
    text += buffer.toString("latin1", 0, size);
    if (text.endsWith("\n")) {
      yield text.trim().split(" ");
      text = "";
    }
  }
}

// Standard input carries the boards, and a worker's own output would never be flushed.
function redirectStreams() {
  process.stdout.write = process.stderr.write = print;
  Object.defineProperty(process, "stdin", { value: Readable.from([]) });
  const readFile = fs.readFileSync;
  fs.readFileSync = (path, options) => {
    skipped ||= loading;
    const isInput = !path || path === "/dev/stdin" || (loading && !fs.existsSync(path));
    return isInput ? (options ? "" : Buffer.alloc(0)) : readFile(path, options);
  };
  for (const name of ["test", "it", "describe"]) globalThis[name] = () => (skipped = true);
  process.exit = (status = 0) => {
    skipped ||= loading;
    throw new Error(`process.exit(${status}) was called`);
  };
}

// The file runs anew for each board, and may add the same helper to a prototype each time.
function allowRedefinition() {
  const define = Object.defineProperty;
  Object.defineProperty = (object, key, how) => {
    const configurable = Object.getOwnPropertyDescriptor(object, key)?.configurable ?? true;
    return define(object, key, { ...how, configurable });
  };
  Object.defineProperties = (object, all) => {
    for (const key of Reflect.ownKeys(all)) Object.defineProperty(object, key, all[key]);
    return object;
  };
}

// The file's own test calls do nothing, so that they cannot leave state behind.
function mute(solution) {
  return (...args) => {
    if (!loading) return solution(...args);
    skipped = true;
    return undefined;
  };
}

// The prelude shares the first line, which keeps the line numbers.
function compile(source) {
  const script = source
    .replace(/^#!/, "//")
    .replace(/^export\s+(default\s+)?(?=function|const|let|var|class)/gm, "")
    .replace(/^export (default \w+|\{[^}\n]*\})/gm, "")
    .replace(/^(const|let|var) +solution *=/m, () => "var solution; $checker.solution =");
  const strict = /^["']use strict["']/m.test(script) ? '"use strict";' : "";
  const prelude =
    "$checker.get = () => (typeof solution === 'undefined' ? undefined : solution);" +
    "$checker.set = (value) => { solution = value; };" +
    "try { $checker.solution = solution; } catch {}"; // A declared function exists already.
  const parameters = ["$checker", "require", "module", "exports", "__dirname", "__filename"];
  return vm.compileFunction(strict + prelude + script, parameters, { filename: FILENAME });
}

function load(topLevel) {
  const module = { exports: {} };
  const hooks = {
    set solution(value) {
      if (typeof value === "function") this.set(mute(value));
    },
  };
  [loading, skipped] = [true, false];
  try {
    topLevel.call(module.exports, hooks, require, module, module.exports, ".", FILENAME);
  } catch (error) {
    if (!skipped) throw error; // Otherwise it missed an answer or its input.
  } finally {
    loading = false;
  }
  if (skipped) reply("skipped");
  const candidates = [hooks.get(), module.exports?.solution, module.exports];
  return candidates.find((candidate) => typeof candidate === "function");
}

function describe(value) {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  return value === undefined || value === null ? "" : util.inspect(value);
}

function serve(path) {
  let topLevel;
  try {
    topLevel = compile(fs.readFileSync(path, "utf8"));
  } catch (error) {
    return replyWithError("compile_error", error);
  }
  redirectStreams();
  allowRedefinition();
  const pristine = new Set(Object.keys(globalThis));
  reply("ready");
  for (const board of requests()) {
    try {
      const solution = load(topLevel);
      if (solution) reply("answer", 0, describe(solution(board)));
      else reply("no_solution");
    } catch (error) {
      replyWithError("crash", error);
    }
    for (const name of Object.keys(globalThis)) if (!pristine.has(name)) delete globalThis[name];
  }
}

if (isMainThread) {
  // Only a worker can be given a larger stack on every system.
  const resourceLimits = { stackSizeMb: STACK_MB };
  const options = { workerData: process.argv[2], resourceLimits, stdout: true, stderr: true };
  new Worker(__filename, options).on("error", (error) => {
    if (error.code === "ERR_WORKER_OUT_OF_MEMORY") reply("memory_limit");
    else replyWithError("crash", error);
  });
} else {
  serve(workerData);
}
