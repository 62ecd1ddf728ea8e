// Node runs this before the submission. Timers fire in their proper order, on a clock that jumps.
// It must run on Node 12, which Ubuntu 22.04 has.
"use strict";
require("./library.cjs");

const waiting = []; // the latest first
let now = 0;
let ticking = false;

function tick() {
  const timer = waiting.pop();
  ticking = Boolean(timer);
  if (!timer) return;
  setImmediate(tick);
  if (timer.cancelled) return;
  now = timer.due;
  timer.action();
  if (timer.repeats) schedule(timer);
}

function schedule(timer) {
  timer.due = now + timer.delay;
  let low = 0;
  for (let high = waiting.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (waiting[middle].due > timer.due) low = middle + 1;
    else high = middle;
  }
  waiting.splice(low, 0, timer);
  // One real pause lets input that is already there arrive first.
  if (!ticking) realTimeout(tick, 5);
  ticking = true;
  return timer;
}

const starter = (repeats) => (callback, delay, ...rest) =>
  schedule({
    repeats,
    delay: Math.max(1, Number(delay) || 0),
    action: () => callback(...rest),
    ref() { return this; },
    unref() { this.cancelled = this.repeats; return this; },
  });

const realTimeout = setTimeout;
const pause = (delay, value) => new Promise((resolve) => setTimeout(resolve, delay, value));
globalThis.setTimeout = starter(false);
globalThis.setInterval = starter(true);
globalThis.clearTimeout = globalThis.clearInterval = (timer) => {
  if (timer instanceof Object) timer.cancelled = true;
};
setTimeout[Symbol.for("nodejs.util.promisify.custom")] = pause;
if (require("module").builtinModules.includes("timers/promises"))
  require("timers/promises").setTimeout = pause;

// For programs that were written in a browser's console.
globalThis.prompt = () => require("./keyboard.cjs").nextLine() || null;
globalThis.alert = console.log;
