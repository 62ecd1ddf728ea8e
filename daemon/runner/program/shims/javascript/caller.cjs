// Calls one function of the submission and prints its answer.
// The words are ANSWER FILE CLASS FUNCTION RECEIVER ARGUMENT...
"use strict";
const path = require("path");
const url = require("url");
const { CannotCall, Watcher, adderOf, construct, newTower } = require("./pegs.cjs");

const CANNOT_CALL = 97;
const LITERALS = { true: true, false: false, null: null, none: null, nil: null, undefined };

const [answer, file, scope, name, receiverWord, ...words] = process.argv.slice(2);
const write = process.stdout.write.bind(process.stdout);
const print = (text) => write(text.endsWith("\n") ? text : `${text}\n`);

// Its top-level names, with `find` for their values.
async function load(location) {
  let exported;
  try {
    exported = require(location);
  } catch (error) {
    if (!String(error.code).startsWith("ERR_REQUIRE_")) throw error;
    exported = await import(url.pathToFileURL(location));
  }
  const submission = hanoi_aids.files.get(location);
  if (!submission) throw new CannotCall(`the judge cannot read ${file}`);
  const find = (text) => (text === "exports" ? exported : hanoi_aids.quietly(() => submission.find(text)));
  return { names: submission.names, find };
}

// `module.exports = function hanoi() {}` is listed as exports.hanoi.
function member(owner, key) {
  if (!(Object(owner) === owner)) return undefined;
  const isItself = typeof owner === "function" && (key === "default" || (key === owner.name && !(key in owner)));
  return isItself ? owner : owner[key];
}

class Call {
  constructor(submission) {
    this.submission = submission;
    this.watcher = new Watcher(print);
    this.pegs = new Map();
    const [first, ...rest] = scope === "-" ? [] : scope.split(".");
    this.owner = first && rest.reduce(member, submission.find(first));
    this.function = first ? member(this.owner, name) : submission.find(name);
    this.receiver = this.owner;
    if (typeof this.owner === "function" && (typeof this.function !== "function" || name in Function.prototype)) {
      this.receiver = this.make(receiverWord);
      this.function = this.receiver[name];
    }
    if (typeof this.function !== "function") throw new CannotCall(`there is no function ${name} once ${file} is loaded`);
    this.values = words.filter((word) => word !== "default:").map((word) => this.make(word));
  }

  make(word) {
    const [, kind, text] = /^(\w+):([^]*)/.exec(word);
    if (kind === "number") return Number.isSafeInteger(Number(text)) ? Number(text) : BigInt(text);
    if (kind === "text") return text;
    if (kind === "list" || text === "[]") return [];
    if (kind === "new") return construct(this.owner, (each) => (/^\s*n\s*$|dis[ck]|num|count|size|height|ring/i.test(each) ? Number(text) : []));
    if (kind === "stack" || kind === "tower") return this.makePeg(text, kind === "tower" && this.towerClass());
    if (text.toLowerCase() in LITERALS) return LITERALS[text.toLowerCase()];
    throw new CannotCall(`the judge cannot pass ${text}`);
  }

  makePeg(text, Class) {
    const [, index, disks, label] = /^(\d+):([\d,]*):([^]*)/.exec(text);
    const peg = { index: Number(index), label, disks: disks ? disks.split(",").map(Number) : [] };
    if (!this.pegs.has(index))
      this.pegs.set(index, answer === "stacks" ? this.watcher.add(peg, Class) : Class ? newTower(Class, peg) : peg.disks);
    return this.pegs.get(index);
  }

  towerClass() {
    if (receiverWord.startsWith("tower:")) return this.owner;
    const classes = [this.owner, ...this.submission.names.map(this.submission.find)];
    const hasAdder = (each) => adderOf(each.prototype) || /\bthis\.(push|add)\s*=/.test(each);
    const found = classes.find((each) => typeof each === "function" && each.prototype && hasAdder(each));
    if (!found) throw new CannotCall("there is no class with a method such as add or push for a disk");
    return found;
  }

  run() {
    return this.function.apply(this.receiver, this.values);
  }

  // A generator does its work only as it is read.
  async runToEnd() {
    const result = await this.run();
    if (result && typeof result.next === "function" && isIterable(result)) for await (const _ of result);
    return result;
  }

  // The values of the file's top-level variables, and of the fields of the method's object.
  variables() {
    return [...this.submission.names.map(this.submission.find), ...Object.values(this.receiver || {})];
  }
}

const isIterable = (value) => Object(value) === value && (Symbol.iterator in value || Symbol.asyncIterator in value);
const holdsMoves = (value) => isIterable(value) || (typeof value === "string" && value !== "");
const lengthOf = (value) => (Array.isArray(value) || typeof value === "string" ? value.length : -1);

// The result itself, or the one list in an object that also has a count.
function movesIn(result) {
  if (holdsMoves(result)) return [result];
  const lists = Object(result) === result ? Object.values(result).filter(holdsMoves) : [];
  return lists.length === 1 ? lists : [];
}

function textOf(item) {
  if (Object(item) !== item) return String(item);
  if (!Array.isArray(item) && item.toString && item.toString !== Object.prototype.toString) return String(item);
  const text = JSON.stringify(item, (_, value) => (typeof value === "bigint" ? Number(value) : value), 1);
  return text.replace(/,\n */g, ", ").replace(/\n */g, "");
}

async function printMoves(moves) {
  if (typeof moves === "string") print(moves);
  else if (Symbol.iterator in moves) for (const item of moves) print(textOf(item));
  else for await (const item of moves) print(textOf(item));
}

// Every digit of a large number, where String() would round it.
const spell = (part) => (Number.isInteger(part) ? String(BigInt(part)) : textOf(part));

// An object that has the moves and their count stands for the count.
function partsOf(result) {
  if (Object(result) !== result) return [result];
  if (isIterable(result)) return [...result];
  const parts = Object.values(result);
  return parts.length === 2 && parts.filter(Array.isArray).length === 1 ? parts.filter((part) => !Array.isArray(part)) : parts;
}

const answers = {
  async printed(call) {
    hanoi_aids.setSilent(false);
    await call.runToEnd();
  },

  async returned(call) {
    const results = movesIn(await call.run());
    for (const moves of results.length ? results : call.values.filter((_, i) => words[i] === "list:"))
      await printMoves(moves);
  },

  async value(call) {
    const result = await call.run();
    if (result !== undefined && result !== null) print(partsOf(result).map(spell).join(" "));
  },

  // The one variable that was empty and has grown, unless the function was to return its moves.
  async kept(call) {
    const before = call.variables().map(lengthOf);
    const result = await call.runToEnd();
    const grown = new Set(call.variables().filter((value, i) => before[i] === 0 && lengthOf(value) > 0));
    if (grown.size === 1 && lengthOf(result) < 0) await printMoves(...grown);
  },

  async stacks(call) {
    if (call.pegs.size < 2) throw new CannotCall("its pegs are not lists of disks");
    call.watcher.show(true);
    await call.runToEnd();
    process.once("beforeExit", () => call.watcher.show(true));
  },
};

function fail(error) {
  hanoi_aids.setSilent(false);
  if (error instanceof CannotCall) {
    console.error(`cannot call: ${error.message}`);
    process.exit(CANNOT_CALL);
  }
  const lines = String((error && error.stack) || `Uncaught ${error}`).split("\n");
  console.error(lines.filter((line) => !line.includes(__dirname) && !/^ +at .*\binternal\//.test(line)).join("\n"));
  process.exit(1);
}

async function main() {
  if (!answers[answer]) throw new CannotCall(`the answer cannot be ${answer}`);
  hanoi_aids.setSilent(true);
  await answers[answer](new Call(await load(path.resolve(file))));
}

main().catch(fail);
