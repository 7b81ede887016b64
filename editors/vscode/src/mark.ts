// Results outlive the text that they were found in. A mark keeps that text, and
// compares it with the present one when asked. So it follows typing, undo, and
// programs that write to the disk, and costs nothing while the user types.

import * as vscode from "vscode";
import { areDeleted, followLine } from "./lines";

const renames: vscode.FileRenameEvent["files"][number][] = [];

export function followRenames(): vscode.Disposable {
  return vscode.workspace.onDidRenameFiles(({ files }) => renames.push(...files));
}

/** What a result was about is no longer there. That is news for the user, and no failure. */
export class Gone extends Error {}

/** A range of a file, wherever it has gone since the mark was made. */
export class Mark {
  private readonly lines: Promise<string[] | undefined>;
  private readonly renamesBefore = renames.length;

  constructor(
    private readonly firstUri: vscode.Uri,
    private readonly range: vscode.Range | undefined,
  ) {
    this.lines = range ? linesOf(firstUri) : Promise.resolve(undefined);
  }

  get uri(): vscode.Uri {
    return renames.slice(this.renamesBefore).reduce((uri, { oldUri, newUri }) => {
      const isMoved = uri.path === oldUri.path || uri.path.startsWith(`${oldUri.path}/`);
      return isMoved ? newUri.with({ path: newUri.path + uri.path.slice(oldUri.path.length) }) : uri;
    }, this.firstUri);
  }

  /** Opens the file. It fails with a plain message if that has gone. */
  async document(): Promise<vscode.TextDocument> {
    const { uri } = this;
    const isDirty = vscode.workspace.textDocuments.some(
      (open) => open.isDirty && open.uri.toString() === uri.toString(),
    );
    // VS Code remembers the text of a deleted file for a while, so opening it proves nothing.
    if (uri.scheme === "file" && !isDirty && !(await vscode.workspace.fs.stat(uri).then(Boolean, () => false))) {
      throw new Gone(`${vscode.workspace.asRelativePath(uri)} has been deleted or moved.`);
    }
    if (uri.scheme === "untitled" && !isDirty) {
      throw new Gone(`${uri.path} has been closed.`);
    }
    return vscode.workspace.openTextDocument(uri);
  }

  async isDeletedIn(document: vscode.TextDocument): Promise<boolean> {
    const before = await this.lines;
    if (!before || !this.range) {
      return false;
    }
    const { start, end } = this.range;
    const last = end.character === 0 ? Math.max(start.line, end.line - 1) : end.line;
    return areDeleted(start.line, last, before, documentLines(document));
  }

  async rangeIn(document: vscode.TextDocument): Promise<vscode.Range | undefined> {
    const before = await this.lines;
    if (!before || !this.range) {
      return this.range;
    }
    const after = documentLines(document);
    const { start, end } = this.range;
    const from = follow(start, before, after, "start");
    return new vscode.Range(from, end.isEqual(start) ? from : follow(end, before, after, "end"));
  }
}

/** On a line that was edited, a range's start keeps its column, and its end keeps its distance from the line's end. */
function follow(at: vscode.Position, before: string[], after: string[], side: "start" | "end"): vscode.Position {
  const line = followLine(at.line, before, after, side);
  const [old, now] = [before[at.line] ?? "", after[line] ?? ""];
  const keepsEnd = at.character > 0 && (side === "end" || now.endsWith(old.slice(at.character)));
  return new vscode.Position(line, Math.max(0, at.character + (keepsEnd ? now.length - old.length : 0)));
}

const splitDocuments = new WeakMap<vscode.TextDocument, { version: number; lines: string[] }>();

function documentLines(document: vscode.TextDocument): string[] {
  let known = splitDocuments.get(document);
  if (known?.version !== document.version) {
    splitDocuments.set(document, (known = { version: document.version, lines: split(document.getText()) }));
  }
  return known.lines;
}

/** The reads under way, which the marks of one result share. */
const reads = new Map<string, Promise<string[] | undefined>>();

function linesOf(uri: vscode.Uri): Promise<string[] | undefined> {
  const key = uri.toString();
  const document = vscode.workspace.textDocuments.find((open) => open.uri.toString() === key);
  if (document) {
    return Promise.resolve(documentLines(document));
  }
  const read = reads.get(key) ?? readLines(uri).finally(() => reads.delete(key));
  reads.set(key, read);
  return read;
}

async function readLines(uri: vscode.Uri): Promise<string[] | undefined> {
  try {
    return split(await vscode.workspace.decode(await vscode.workspace.fs.readFile(uri), { uri }));
  } catch {
    return undefined; // a file that cannot be read says so when it is opened
  }
}

function split(text: string): string[] {
  return text.split(/\r\n|\r|\n/);
}
