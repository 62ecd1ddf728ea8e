// The recursion probe for JavaScript. Each run has its own copy of the files, so before the program
// starts, a call to the probe is written into each of the student's functions.
// docs/recipes.md says what a probe counts.
"use strict";
const fs = require("fs");
const path = require("path");
const { fileURLToPath } = require("url");
const { parse, walk, isFunction } = require("./syntax.cjs");

const REPORT_FD = 3;
const [cutAfter, stopAfter] = process.env.HANOI_PROBE.split(" ").map(Number);
const teachers = process.env.HANOI_PROBE_SKIP.split("\n");
const exit = process.reallyExit.bind(process);

const functionsByFile = new Map();
let recursions = 0;
let calls = 0;
let longest = 0;
let cuts = 0;

const report = () => fs.writeSync(REPORT_FD, `${recursions} ${longest} ${cuts}\n`);

// The judge's own files are in a hidden folder.
function listFiles(folder) {
  return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    if (entry.name.startsWith(".") || entry.name === "node_modules" || teachers.includes(name)) return [];
    if (entry.isDirectory()) return listFiles(name);
    return /\.[cm]?js$/.test(name) ? [name] : [];
  });
}

// An inner function comes before those around it.
function listFunctions(text) {
  const found = [];
  const tree = parse(text);
  if (!tree) throw new Error("a file cannot be parsed, so its recursion would go unseen");
  walk(tree, (node) => {
    if (isFunction(node)) found.push(node);
  });
  return found.sort((one, other) => other.start - one.start);
}

function insertionsFor({ params, body }) {
  const names = params.map((each) => (each.left || each).name).filter(Boolean);
  const cut = names.map((name) => `${name} = hanoiProbe.cut(${name}), `).join("");
  const code = `hanoiProbe.enter() && (${cut}0)`;
  if (body.type === "BlockStatement") return [[body.start + 1, `${code};`]];
  return [[body.start, `(${code}, `], [body.end, ")"]];
}

function watchFile(name) {
  let text = fs.readFileSync(name, "utf8");
  const insertions = listFunctions(text).flatMap(insertionsFor);
  for (const [at, code] of insertions.sort(([one], [other]) => other - one))
    text = text.slice(0, at) + code + text.slice(at);
  fs.writeFileSync(name, text);
  functionsByFile.set(fs.realpathSync(name), listFunctions(text));
}

function functionAt(site) {
  const file = site.getFileName() || "";
  const functions = functionsByFile.get(file.startsWith("file:") ? fileURLToPath(file) : file) || [];
  return functions.find(({ start, end }) => start <= site.getPosition() && site.getPosition() < end);
}

// The student's functions that are under way, the latest first.
function readStack() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  Object.assign(Error, { prepareStackTrace: (_error, sites) => sites, stackTraceLimit: 512 });
  const sites = new Error().stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  return sites.map(functionAt).filter(Boolean);
}

// True to cut the call.
function enter() {
  const [called, ...callers] = readStack();
  const inside = callers.some((caller) => caller.recursive);
  const again = callers.includes(called);
  if (again) called.recursive = true;
  if (called.recursive && !inside) calls = 0;
  if (!called.recursive || !(inside || again)) return false;
  if (++calls === 1) recursions++;
  longest = Math.max(longest, calls);
  report();
  if (calls > stopAfter) exit(0);
  return calls > cutAfter;
}

function cut(value) {
  if (!Number.isInteger(value) || value < 2 || value > 64) return value;
  cuts++;
  report();
  return 1;
}

globalThis.hanoiProbe = { enter, cut };
listFiles(".").forEach(watchFile);
report();
