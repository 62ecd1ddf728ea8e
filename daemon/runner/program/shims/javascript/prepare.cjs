// Makes each file that the recipe has marked fit to be loaded by a driver or by the caller. Its
// trial calls and its reading of input go, the rest of its top level runs in silence, and all its
// top-level names are exported. Every line keeps its number. It also installs our own packages.
"use strict";
const fs = require("fs");
const path = require("path");
const syntax = require("./syntax.cjs");

const MARK = "/*hanoi-prepare*/";
const INPUT = /\bstdin\b|\breadFileSync\s*\(\s*0|\b(prompt|question\w*|keyIn\w*|createInterface|exit)\s*\(/;

const lastName = (node) => (node.type === "MemberExpression" ? node.property.name : node.name);

// The names that the code calls. A function that is passed by name will be called too.
function calledNames(root, entersFunctions) {
  const names = new Set();
  syntax.walk(root, (node) => {
    if (node.type === "CallExpression") {
      names.add(lastName(node.callee));
      if (entersFunctions) for (const argument of node.arguments) names.add(argument.name);
    }
    return entersFunctions || !(syntax.isFunction(node) || syntax.isClass(node));
  });
  return names;
}

// For each function's name, the names that it calls.
function callGraph(tree) {
  const graph = new Map();
  for (const { path: parts, node } of syntax.definitions(tree))
    graph.set(parts[parts.length - 1], calledNames(node.body, true));
  return graph;
}

// A method such as push() often calls another of the same name, so that is not recursion.
function leadsToRecursion(graph, name, callers = [], seen = new Set()) {
  if (!graph.has(name) || name in Array.prototype) return false;
  if (seen.has(name)) return callers.includes(name);
  seen.add(name);
  return [...graph.get(name)].some((next) => leadsToRecursion(graph, next, [...callers, name], seen));
}

function contains(root, test) {
  let found = false;
  syntax.walk(root, (node) => {
    found = found || test(node);
    return !syntax.isFunction(node);
  });
  return found;
}

class Editor {
  constructor(text, tree, isModule) {
    this.text = text;
    this.isModule = isModule;
    this.graph = callGraph(tree);
    this.edits = [];
    this.names = []; // declared at the top level
    this.globals = []; // assigned there, perhaps with no declaration
    this.exported = new Set();
    this.ending = "";
    for (const statement of tree.body) this.editStatement(statement);
  }

  source(node) {
    return this.text.slice(node.start, node.end);
  }

  replace(start, end, text) {
    this.edits.push({ start, end, text: text + this.text.slice(start, end).replace(/[^\n]/g, "") });
  }

  surround(node, before, after) {
    this.replace(node.start, node.start, before);
    this.replace(node.end, node.end, after);
  }

  waits(root) {
    const isWaiting = (node) => node.type === "AwaitExpression" || node.await === true;
    return contains(root, (node) => isWaiting(node) || (node.type === "CallExpression" && this.readsInput(node)));
  }

  readsInput(call) {
    return INPUT.test(this.source(call)) && !syntax.isFunction(call.callee) && !call.arguments.some(syntax.isFunction);
  }

  // What a variable is given may be needed later, so only a run of the solver is left out.
  editValue(node, otherwise) {
    const solves = [...calledNames(node, false)].some((name) => leadsToRecursion(this.graph, name));
    if (solves || this.waits(node)) this.replace(node.start, node.end, otherwise);
    else if (!syntax.isFunction(node) && !syntax.isClass(node) && node.type !== "Literal")
      this.surround(node, "hanoi_aids.quietly(() => (", `), ${otherwise})`);
  }

  editDeclaration(node) {
    if (node.id) this.names.push(node.id.name);
    for (const { id, init } of node.declarations || []) {
      if (id.name) this.names.push(id.name);
      if (init) this.editValue(init, id.name ? "undefined" : "[]");
    }
  }

  editAction(node) {
    const isTrial = [...calledNames(node, true)].some((name) => this.graph.has(name) && !(name in Array.prototype));
    const mayNotEnd = contains(node, (each) => /While|^Return/.test(each.type));
    if (isTrial || mayNotEnd || this.waits(node) || INPUT.test(this.source(node)) || /\bset(Interval|Timeout|Immediate)\b/.test(this.source(node)))
      this.replace(node.start, node.end, ";");
    else this.surround(node, ";hanoi_aids.quietly(() => {", "});");
  }

  editStatement(node) {
    const { expression } = node;
    if (node.type === "ImportDeclaration") this.editImport(node);
    else if (node.type.startsWith("Export")) this.editExport(node);
    else if (node.type.endsWith("Declaration")) this.editDeclaration(node);
    else if (expression && (expression.type === "AssignmentExpression" || /^Object\./.test(this.source(node)))) {
      this.replace(node.start, node.start, ";try {");
      this.editValue(expression.right || expression, "undefined");
      const { left } = expression;
      if (left && left.name) this.globals.push(left.name);
      this.replace(node.end, node.end, "} catch (error) {}");
    } else if (!node.directive) this.editAction(node);
  }

  // Imports and exports become CommonJS if the driver is that.
  editImport(node) {
    if (this.isModule) return;
    const loaded = `require(${node.source.raw})`;
    const valueOf = (each) =>
      each.imported ? `${loaded}.${each.imported.name}` : each.type === "ImportDefaultSpecifier" ? `${loaded}.default || ${loaded}` : loaded;
    this.replace(node.start, node.end, node.specifiers.map((each) => `const ${each.local.name} = ${valueOf(each)};`).join(" "));
  }

  editExport(node) {
    const { declaration } = node;
    const isDefault = node.type === "ExportDefaultDeclaration";
    const first = this.names.length;
    if (declaration && declaration.type.endsWith("Declaration")) this.editDeclaration(declaration);
    if (!isDefault) for (const name of this.names.slice(first)) this.exported.add(name);
    for (const each of node.specifiers || []) this.exported.add(each.exported.name);
    if (this.isModule || node.source) return;
    for (const each of node.specifiers || []) this.ending += `module.exports.${each.exported.name} = ${each.local.name};`;
    if (isDefault && declaration.id) this.ending += `module.exports.default = ${declaration.id.name};`;
    const start = isDefault && !declaration.id ? ";module.exports.default = " : ";";
    this.replace(node.start, declaration ? declaration.start : node.end, start);
  }

  result(file) {
    const names = [...new Set([...this.names, ...this.globals])];
    const exporting = this.isModule
      ? `export { ${[...new Set(this.names)].filter((name) => !this.exported.has(name))} };`
      : `hanoi_aids.exportAll(module, ${JSON.stringify(file)});`;
    const offering = `hanoi_aids.files.set(${JSON.stringify(file)}, { names: ${JSON.stringify(names)}, find: (hanoi_name) => eval(hanoi_name) });`;
    let [text, copied] = ["", 0];
    for (const edit of this.edits.sort((a, b) => a.start - b.start)) {
      text += this.text.slice(copied, edit.start) + edit.text;
      copied = edit.end;
    }
    return `${text}${this.text.slice(copied)}\n;${this.ending}${offering}${exporting}\n`;
  }
}

function isModule(file) {
  if (/\.[cm]js$/.test(file)) return file.endsWith(".mjs");
  for (let folder = path.dirname(file); folder !== "/"; folder = path.dirname(folder)) {
    const settings = path.join(folder, "package.json");
    if (fs.existsSync(settings)) return /"type"\s*:\s*"module"/.test(fs.readFileSync(settings, "utf8"));
  }
  return false;
}

// A file that does not parse is left for Node to complain of.
function prepare(file) {
  const marked = fs.readFileSync(file, "utf8");
  if (!marked.startsWith(MARK)) return;
  const text = marked.slice(MARK.length);
  const tree = syntax.parse(text);
  const write = (name) => fs.writeFileSync(name, tree ? new Editor(text, tree, isModule(name)).result(name) : text);
  write(file);
  // require("./submission") looks only for submission.js.
  const plain = file.replace(/\.[cm]js$/, ".js");
  if (!fs.existsSync(plain)) write(plain);
}

function prepareFolder(folder) {
  for (const entry of fs.readdirSync(folder, { withFileTypes: true })) {
    const file = path.join(folder, entry.name);
    if (entry.isDirectory() && !entry.name.startsWith(".")) prepareFolder(file);
    else if (entry.isFile() && /\.[cm]?js$/.test(file)) prepare(file);
  }
}

// The real packages need a terminal, so ours take their place even if the student sent them.
function installStandIn(name) {
  const folder = path.join("node_modules", name);
  const standIn = JSON.stringify(path.join(__dirname, `${name}.cjs`));
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, "package.json"), '{"main": "index.js"}');
  fs.writeFileSync(path.join(folder, "index.js"), `module.exports = require(${standIn});`);
}

prepareFolder(process.cwd());
["prompt-sync", "readline-sync"].forEach(installStandIn);
