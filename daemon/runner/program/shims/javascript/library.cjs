// What files need at run time once prepare.cjs has edited them.
"use strict";

let isSilent = false;

// The same stream is switched on and off, since a file may keep its `write` from the start.
function makeSwitchable(stream) {
  const write = stream.write;
  stream.write = (...values) => isSilent || write.apply(stream, values);
}

let isSwitchable = false;
function setSilent(value) {
  if (!isSwitchable) [process.stdout, process.stderr].forEach(makeSwitchable);
  isSwitchable = true;
  const before = isSilent;
  isSilent = value;
  return before;
}

// An error here is most likely for want of the input or the trial call that was left out.
function quietly(action, otherwise) {
  const before = setSilent(true);
  try {
    return action();
  } catch (error) {
    return otherwise;
  } finally {
    setSilent(before);
  }
}

// By path: the names at a file's top level, and a function that finds one's present value.
const files = new Map();

// What the student exports stays as it is.
function exportAll(module, file) {
  const { names, find } = files.get(file);
  if (!(module.exports instanceof Object) || !Object.isExtensible(module.exports)) return;
  for (const name of names)
    if (!(name in module.exports))
      Object.defineProperty(module.exports, name, { get: () => find(name), configurable: true, enumerable: true });
}

globalThis.hanoi_aids = { setSilent, quietly, files, exportAll };
