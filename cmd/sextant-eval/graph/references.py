"""Lists the references to each definition, as Pyright's language server gives them."""
import itertools
import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse

root = Path.cwd()
server = subprocess.Popen([sys.argv[1], "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
ids = itertools.count(1)


def send(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive():
    length = int(server.stdout.readline().split(b":")[1])
    while server.stdout.readline().strip():
        pass
    return json.loads(server.stdout.read(length))


def ask(method, **params):
    send(id=(asked := next(ids)), method=method, params=params)
    while (reply := receive()).get("id") != asked or "method" in reply:
        pass
    return reply["result"]


def references(definition):
    uri = (root / definition["path"]).as_uri()
    place = {"textDocument": {"uri": uri}, "position": {"line": definition["line"] - 1, "character": definition["column"]}}
    # A variable that stands in for a failed import is, to Pyright, the imported thing.
    if any(unquote(other["uri"]) != unquote(uri) for other in ask("textDocument/definition", **place) or []):
        return None
    found = ask("textDocument/references", **place, context={"includeDeclaration": True})
    if not found:
        return None
    lines = {}
    for location in found:
        path, start = Path(unquote(urlparse(location["uri"]).path)), location["range"]["start"]
        if not path.is_relative_to(root):
            continue
        name, line = path.relative_to(root).as_posix(), start["line"] + 1
        before = path.read_text(encoding="utf-8").split("\n")[line - 1][: start["character"]]
        itself = (name, line, start["character"]) == (definition["path"], definition["line"], definition["column"])
        if not itself and not re.search(r"\b(def|class) +$", before):
            lines.setdefault(name, {"line": line, "kind": "use"})
    return lines


ask("initialize", processId=None, rootUri=root.as_uri(), workspaceFolders=[{"uri": root.as_uri(), "name": "root"}], capabilities={})
send(method="initialized", params={})
send(method="workspace/didChangeConfiguration", params={"settings": {}})
while "source file" not in receive().get("params", {}).get("message", ""):  # until it has listed the workspace
    pass
print(json.dumps([references(definition) for definition in json.load(sys.stdin)["definitions"]]))
server.kill()
