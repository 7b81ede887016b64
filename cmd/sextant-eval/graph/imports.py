"""Lists the files that each file imports. It finds modules and runs none."""
import ast
import functools
import json
import os
import sys
from importlib.machinery import PathFinder
from importlib.util import resolve_name

ROOTS = [os.path.abspath(root) for root in [".", *sys.argv[1:]]]


@functools.cache
def find(name):
    """Returns a module's file, if it has one, and the folders of its submodules."""
    parent, _, last = name.rpartition(".")
    spec = PathFinder.find_spec(last, find(parent)[1] if parent else ROOTS)
    if spec is None:
        return None, []
    return spec.origin, list(spec.submodule_search_locations or [])


def package_of(path):
    folder = os.path.dirname(os.path.abspath(path))
    root = max((r for r in ROOTS if os.path.commonpath([r, folder]) == r), key=len)
    return folder[len(root) + 1 :].replace(os.sep, ".")


def imported(path, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (find(alias.name)[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            try:
                module = resolve_name("." * node.level + (node.module or ""), package_of(path))
            except ImportError:
                continue
            for alias in node.names:
                file, folders = find(f"{module}.{alias.name}")
                yield file if file or folders else find(module)[0]


result = {}
for path in json.load(sys.stdin):
    try:
        with open(path, "rb") as source:
            tree = ast.parse(source.read())
    except (SyntaxError, ValueError):
        continue
    result[path] = sorted({os.path.relpath(f).replace(os.sep, "/") for f in imported(path, tree) if f})
json.dump(result, sys.stdout)
