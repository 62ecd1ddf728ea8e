// Lists the functions in the given files as Universal Ctags would, which itself misses too many.
"use strict";
const fs = require("fs");
const syntax = require("./syntax.cjs");

function parameterText(text, parameter) {
  const written = text.slice(parameter.start, parameter.end).replace(/\s+/g, " ");
  return parameter.type === "RestElement" ? `${parameter.argument.name || "rest"} = []` : written;
}

for (const file of process.argv.slice(2)) {
  const text = fs.readFileSync(file, "utf8");
  const tree = syntax.parse(text);
  for (const { path, node } of tree ? syntax.definitions(tree) : []) {
    const tag = {
      _type: "tag",
      name: path[path.length - 1],
      path: file,
      line: node.loc.start.line,
      end: node.loc.end.line,
      kind: "function",
      scope: path.slice(0, -1).join(".") || undefined,
      signature: `(${node.params.map((each) => parameterText(text, each)).join(", ")})`,
    };
    console.log(JSON.stringify(tag));
  }
}
