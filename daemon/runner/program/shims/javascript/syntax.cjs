// Reads JavaScript with Acorn, the parser that Node carries for its own use.
// Node shows it only with --expose-internals.
"use strict";

function loadParser() {
  const { Parser } = require("internal/deps/acorn/acorn/dist/acorn");
  if (parseInt(process.versions.node, 10) >= 16) return Parser;
  const plugins = ["acorn-class-fields", "acorn-static-class-features"];
  return Parser.extend(...plugins.map((name) => require(`internal/deps/acorn-plugins/${name}/index`)));
}

// The tree of a script or a module, or null if the text is neither.
function parse(text) {
  const Parser = loadParser();
  const options = { ecmaVersion: 2099, locations: true, allowHashBang: true, allowReturnOutsideFunction: true };
  for (const sourceType of ["script", "module"]) {
    try {
      return Parser.parse(text, { ...options, sourceType });
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return null;
}

// Visits a node and all below it, except below a node for which `visit` returns false.
function walk(node, visit) {
  if (visit(node) === false) return;
  for (const child of Object.values(node).flat())
    if (child && typeof child.type === "string") walk(child, visit);
}

const isFunction = (node) => Boolean(node) && node.type.includes("Function");
const isClass = (node) => node.type === "ClassDeclaration" || node.type === "ClassExpression";

// The parts of `a.b.c`, or none for any other expression.
function pathOf(node) {
  if (node.type === "Identifier") return [node.name];
  if (node.type === "ThisExpression") return ["this"];
  if (node.type !== "MemberExpression" || node.computed) return [];
  const owner = pathOf(node.object);
  return owner.length ? [...owner, node.property.name] : [];
}

// The functions in a value that is given the name `path`.
function functionsIn(path, node) {
  if (!node || !path.length) return [];
  if (isFunction(node)) {
    const inner = node.body.body;
    const methods = (Array.isArray(inner) ? inner : []).flatMap(definitionsOf);
    return [
      { path, node },
      ...methods.filter((each) => each.path[0] === "this").map((each) => ({ ...each, path: [...path, ...each.path.slice(1)] })),
    ];
  }
  if (node.type === "AssignmentExpression") return functionsIn(path, node.right);
  // A function that is wrapped, as by memoize().
  if (node.type === "CallExpression" && node.callee.type === "Identifier" && node.arguments.length === 1)
    return isFunction(node.arguments[0]) ? functionsIn(path, node.arguments[0]) : [];
  const members = isClass(node) ? node.body.body : node.type === "ObjectExpression" ? node.properties : [];
  return members
    .filter((member) => member.key && !member.computed && member.key.type === "Identifier")
    .filter((member) => !["constructor", "get", "set"].includes(member.kind))
    .flatMap((member) => functionsIn([...path, member.key.name], member.value));
}

function definitionsOf(statement) {
  if (statement.type === "ExportDefaultDeclaration") {
    const { declaration } = statement;
    return functionsIn(declaration.id ? [declaration.id.name] : ["exports", "default"], declaration);
  }
  const node = statement.declaration || statement.expression || statement;
  if (node.type === "VariableDeclaration")
    return node.declarations.flatMap((each) => functionsIn(pathOf(each.id), each.init));
  if (node.type === "AssignmentExpression") {
    const path = pathOf(node.left).filter((part) => part !== "prototype" && part !== "module");
    if (path.join() === "exports" && node.right.type !== "ObjectExpression")
      path.push(node.right.id ? node.right.id.name : "default");
    return functionsIn(path, node.right);
  }
  return node.id ? functionsIn([node.id.name], node) : [];
}

// Each function that can be reached from outside a file, as {path, node}. A method's path is
// ["Tower", "moveDisks"]. A function inside another counts as part of that one.
const definitions = (tree) => tree.body.flatMap(definitionsOf);

module.exports = { parse, walk, isFunction, isClass, definitions };
