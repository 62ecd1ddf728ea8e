// Standard input, a line at a time, for everything of ours that asks a question.
"use strict";
const fs = require("fs");

let lines;

// Null at the end of the input.
function nextLine() {
  lines = lines || fs.readFileSync(0, "utf8").match(/.*\n|.+/g) || [];
  return lines.length ? lines.shift().replace(/\n$/, "") : null;
}

// At a terminal the answer's Enter would end the question's line.
function ask(question) {
  if (question) process.stdout.write(`${question}\n`);
  const line = nextLine();
  if (line === null) throw new Error("the input has ended");
  return line;
}

module.exports = { nextLine, ask };
