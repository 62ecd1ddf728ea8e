// Stands in for the package of this name, which reads only from a terminal.
"use strict";
const { ask } = require("./keyboard.cjs");

function prompt(question, otherwise) {
  const options = [question, otherwise].find((each) => each instanceof Object) || {};
  const fallback = typeof otherwise === "string" ? otherwise : options.value;
  return ask(question === options ? options.ask : question) || fallback || "";
}
prompt.hide = prompt;

module.exports = () => prompt;
