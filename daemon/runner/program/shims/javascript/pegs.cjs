// Makes pegs that hold disks, as arrays or as the student's own objects, and watches them.
"use strict";

const CAPACITY = 64;
const SAMPLE = [3, 2, 1];
const ADDER_NAME = /^(push|add|put|place|insert|append|stack)(on|to)?(top|dis[ck]|ring)?$/i;

// Our own failure to make the call, which is never the student's.
class CannotCall extends Error {}

function methodNames(object) {
  const names = [];
  for (let at = object; at && at !== Object.prototype; at = Object.getPrototypeOf(at))
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(at)))
      if (typeof value === "function" && name !== "constructor") names.push(name);
  return names;
}

const adderOf = (object) => methodNames(object).find((name) => ADDER_NAME.test(name));

// `valueFor` gives a value for each parameter's name. Those with a default get none.
function construct(Class, valueFor) {
  const found = /^class\b[^]*?\bconstructor\s*\(([^)]*)|^function[^(]*\(([^)]*)/.exec(Class) || [];
  const names = (found[1] || found[2] || "").split(",");
  return new Class(...Array.from({ length: Class.length }, (_, i) => valueFor(names[i] || "")));
}

function newTower(Class, { index, label, disks }) {
  const tower = construct(Class, (name) =>
    /name|label/i.test(name) ? label : /cap|size|max|height/i.test(name) ? CAPACITY : /dis[ck]s|items/i.test(name) ? [] : index);
  const adder = adderOf(tower);
  const list = Object.values(tower).find(Array.isArray);
  if (!adder && !list) throw new CannotCall(`${Class.name} has no method such as add or push for a disk`);
  for (const disk of disks) adder ? tower[adder](disk) : list.push(disk);
  return tower;
}

const isObject = (value) => typeof value === "object" && value !== null;
const sizeOf = (disk) => (isObject(disk) ? Object.values(disk).find(Number.isInteger) : disk);

function chain(node, link) {
  const nodes = [];
  for (; isObject(node) && nodes.length <= CAPACITY; node = node[link]) nodes.push(node);
  return nodes;
}

// Each way in which an object might keep disks: by number, up to a count, or in a chain of nodes.
function* readersOf(object, depth) {
  if (Array.isArray(object)) yield (peg) => Array.from(peg);
  if (Array.isArray(object) || depth === 0) return;
  for (const [key, value] of Object.entries(object).filter(([, each]) => isObject(each))) {
    for (const [count, number] of Object.entries(object))
      if (number === SAMPLE.length || number === SAMPLE.length - 1)
        yield (peg) => Object.values(peg[key]).slice(0, peg[count] + SAMPLE.length - number);
    yield (peg) => Object.values(peg[key]);
    for (const link of Object.keys(value)) yield (peg) => chain(peg[key], link);
    for (const read of readersOf(value, depth - 1)) yield (peg) => read(peg[key]);
  }
}

// A function that lists a peg's disks from the bottom, found from a sample with known disks.
function findReader(sample) {
  for (const read of readersOf(sample, 2)) {
    const forwards = (peg) => read(peg).map(sizeOf);
    const backwards = (peg) => forwards(peg).reverse();
    const reader = [forwards, backwards].find((each) => each(sample).join() === SAMPLE.join());
    if (reader) return reader;
  }
  throw new CannotCall(`the judge cannot see the disks in a ${sample.constructor.name}`);
}

// Prints each board that the pegs pass through.
class Watcher {
  constructor(print) {
    this.print = print;
    this.pegs = []; // by index, each as {object, read}
    this.diskCount = 0;
    this.last = null; // until the start
  }

  // Returns the peg to pass to the function.
  add(peg, Class) {
    const look = () => this.last && this.show(false);
    const object = Class ? newTower(Class, peg) : [...peg.disks];
    const read = findReader(Class ? newTower(Class, { index: 0, label: "A", disks: SAMPLE }) : SAMPLE);
    if (read(object).join() !== peg.disks.join()) throw new CannotCall("its pegs do not keep the disks that are put on them");
    this.pegs[peg.index] = { object, read };
    this.diskCount += peg.disks.length;
    if (!Class) return watched(object, look);
    for (const name of methodNames(object)) watchMethod(object, name, look);
    for (const [key, value] of Object.entries(object)) if (Array.isArray(value)) object[key] = watched(value, look);
    return watched(object, look);
  }

  // While a disk is being carried it is on no peg, or on two, and that is no board.
  show(isAlways) {
    const board = this.pegs.map(({ object, read }) => read(object));
    const disks = board.flat();
    const isDisk = (disk) => Number.isInteger(disk) && disk >= 1 && disk <= this.diskCount;
    const isWhole = disks.length === this.diskCount && new Set(disks).size === disks.length && disks.every(isDisk);
    if (!isAlways && !isWhole) return;
    const text = JSON.stringify(board).replace(/,/g, ", ");
    if (text !== this.last) this.print(text);
    this.last = text;
  }
}

// It looks before each change, and so sees what any change before it left.
function watched(object, look) {
  return new Proxy(object, {
    set: (target, key, value) => (look(), Reflect.set(target, key, value)),
    deleteProperty: (target, key) => (look(), Reflect.deleteProperty(target, key)),
  });
}

function watchMethod(object, name, look) {
  const method = object[name];
  const value = function (...values) {
    look();
    return method.apply(this, values);
  };
  Object.defineProperty(object, name, { value, writable: true, configurable: true });
}

module.exports = { CannotCall, Watcher, adderOf, construct, newTower };
