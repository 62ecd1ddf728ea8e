"""Lists the functions of the given files as Universal Ctags would, with their defaults."""

import ast
import json
import sys

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def signature(arguments: ast.arguments, is_bound: bool) -> str:
    """Annotations are left out: Python does not hold a function to them, and nor do we."""
    names = [each.arg for each in arguments.posonlyargs + arguments.args]
    defaults = ["=" + ast.unparse(each) for each in arguments.defaults]
    defaults[:0] = [""] * (len(names) - len(defaults))
    parameters = [name + default for name, default in zip(names, defaults)][is_bound:]
    parameters += [each.arg for each, default in zip(arguments.kwonlyargs, arguments.kw_defaults)
                   if default is None]
    return f"({', '.join(parameters)})"


def is_static(node: ast.AST) -> bool:
    return any(ast.unparse(each) == "staticmethod" for each in getattr(node, "decorator_list", []))


def definition(node: ast.AST) -> "tuple[str, ast.arguments] | None":
    if isinstance(node, FUNCTIONS):
        return node.name, node.args
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Lambda):
        return ast.unparse(node.targets[0]), node.value.args
    return None


def without_replaced(nodes: "list[ast.AST]") -> "list[ast.AST]":
    """Of two definitions of a name, as in a notebook's cells, only the later can be called."""
    named = [node for node in nodes if isinstance(node, (*FUNCTIONS, ast.ClassDef))]
    replaced = set(named) - set({node.name: node for node in named}.values())
    return [node for node in nodes if node not in replaced]


def visit(path: str, parent: ast.AST, scope: "list[str]", kind: str) -> None:
    for node in without_replaced(list(ast.iter_child_nodes(parent))):
        if isinstance(node, ast.ClassDef):
            visit(path, node, scope + [node.name], kind if kind == "function" else "class")
        elif isinstance(node, ast.stmt) and (found := definition(node)):
            name, arguments = found
            tag = {"name": name, "path": path, "line": node.lineno, "end": node.end_lineno}
            tag.update(kind="function", scope=".".join(scope), scopeKind=kind)
            tag.update(signature=signature(arguments, kind == "class" and not is_static(node)))
            if not name.startswith("__") or not name.endswith("__"):
                print(json.dumps(tag))
            visit(path, node, scope + [name], "function")
        elif not isinstance(node, ast.expr):
            visit(path, node, scope, kind)


for source in sys.argv[1:]:
    with open(source, encoding="utf-8", errors="replace") as file:
        visit(source, ast.parse(file.read()), [], "")
