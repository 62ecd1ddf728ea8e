// Stands in for the package of this name, which reads only from a terminal.
"use strict";
const { ask } = require("./keyboard.cjs");

function askUntilValid(question, parse) {
  for (;;) {
    const value = parse(ask(question));
    if (!Number.isNaN(value)) return value;
  }
}

exports.question = (question, options) => ask(question).trim() || (options && options.defaultInput) || "";
exports.questionInt = (question) => askUntilValid(question, (line) => parseInt(line, 10));
exports.questionFloat = (question) => askUntilValid(question, parseFloat);
exports.prompt = (options) => exports.question("", options);
exports.keyIn = (question) => ask(question).charAt(0);
exports.keyInYN = (question) => /^y/i.test(ask(question));
exports.keyInYNStrict = exports.keyInYN;
exports.keyInPause = () => {};
exports.setDefaultOptions = () => ({});
exports.keyInSelect = (items, question) => {
  items.forEach((item, index) => console.log(`[${index + 1}] ${item}`));
  return exports.questionInt(question) - 1;
};
