// Results outlive the text that they were found in. A mark keeps that text, and
// compares it with the present one when asked. So it follows typing, undo, and
// programs that write to the disk, and costs nothing while the user types.

import { diffArrays } from "diff";
import * as vscode from "vscode";

/** Comparing costs the square of the lines that differ. Beyond this many, a line is looked for by its text. */
const maxChangedLines = 2000;

const renames: vscode.FileRenameEvent["files"][number][] = [];

export function followRenames(): vscode.Disposable {
  return vscode.workspace.onDidRenameFiles(({ files }) => renames.push(...files));
}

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

function followLine(line: number, before: string[], after: string[], side: "start" | "end"): number {
  if (before === after) {
    return line;
  }
  const text = before[line]?.trim();
  const added: number[] = [];
  let [old, now] = [0, 0];
  let replacement: number | undefined;
  const changes = changesBetween(before, after);
  for (const [i, change] of changes.entries()) {
    if (change.added) {
      added.push(...Array.from({ length: change.count }, (_, n) => now + n));
    } else if (old <= line && line < old + change.count) {
      if (!change.removed) {
        return now + line - old;
      }
      const inItsPlace = changes[i + 1]?.added ? (changes[i + 1]?.count ?? 0) : 0;
      const offset = side === "start" ? line - old : inItsPlace - (old + change.count - line);
      replacement = now + Math.max(0, Math.min(offset, inItsPlace - 1));
    }
    old += change.added ? 0 : change.count;
    now += change.removed ? 0 : change.count;
  }
  // A line that was cut and pasted is among the added ones.
  const near = replacement ?? line;
  const moved = added.filter((n) => text && after[n]?.trim() === text);
  return moved.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0] ?? Math.min(near, after.length - 1);
}

interface Change {
  count: number;
  added: boolean;
  removed: boolean;
}

/** The last comparison of each old text, since many marks share one. */
const comparisons = new WeakMap<string[], { after: string[]; changes: Change[] }>();

function changesBetween(before: string[], after: string[]): Change[] {
  let known = comparisons.get(before);
  if (known?.after !== after) {
    const trimmed = (lines: string[]) => lines.map((line) => line.trim());
    const changes = diffArrays(trimmed(before), trimmed(after), { maxEditLength: maxChangedLines }) ?? [
      { count: after.length, added: true, removed: false },
    ];
    comparisons.set(before, (known = { after, changes }));
  }
  return known.changes;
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
