// A language's own extension often finds the same broken use as Sextant. Only the editor
// can tell, so the server marks the diagnostics that may be hidden, and leaves that to us.

import * as vscode from "vscode";
import type { HandleDiagnosticsSignature } from "vscode-languageclient";

const source = "Sextant";

/** After a use is mended, the other extension may be first to say so. Sextant gets this long to agree. */
const graceMs = 2000;

interface Marked extends vscode.Diagnostic {
  data?: { uses: string };
}

interface Published {
  all: Marked[];
  show: HandleDiagnosticsSignature;
  shownCount: number;
  timer?: NodeJS.Timeout;
}

/** Hides those of Sextant's diagnostics that another extension reports too. */
export class Repeats implements vscode.Disposable {
  private readonly files = new Map<string, Published>();
  private readonly listener = vscode.languages.onDidChangeDiagnostics(({ uris }) => {
    uris.forEach((uri) => this.reconsider(uri));
  });

  /** Takes what the server has published for a file. */
  handle(uri: vscode.Uri, all: Marked[], show: HandleDiagnosticsSignature): void {
    clearTimeout(this.files.get(uri.toString())?.timer);
    const file = { all, show, shownCount: 0 };
    if (all.length > 0) {
      this.files.set(uri.toString(), file);
    } else {
      this.files.delete(uri.toString());
    }
    display(uri, file);
  }

  /** Forgets the diagnostics of a server that has stopped. */
  clear(): void {
    this.files.forEach((file) => clearTimeout(file.timer));
    this.files.clear();
  }

  dispose(): void {
    this.clear();
    this.listener.dispose();
  }

  private reconsider(uri: vscode.Uri): void {
    const file = this.files.get(uri.toString());
    if (!file) {
      return;
    }
    clearTimeout(file.timer);
    const { length } = withoutRepeats(uri, file.all);
    if (length < file.shownCount) {
      display(uri, file);
    } else if (length > file.shownCount) {
      file.timer = setTimeout(() => display(uri, file), graceMs);
    }
  }
}

function display(uri: vscode.Uri, file: Published): void {
  const shown = withoutRepeats(uri, file.all);
  file.shownCount = shown.length;
  file.show(uri, shown);
}

/** A compiler reports a broken import, and not each call after it. So one report stands for all uses of a definition. */
function withoutRepeats(uri: vscode.Uri, ours: Marked[]): Marked[] {
  const theirs = vscode.languages.getDiagnostics(uri).filter((other) => other.source !== source);
  const reported = new Set(
    ours.filter(({ range }) => theirs.some((other) => isAbout(other, range))).map(({ data }) => data?.uses),
  );
  return ours.filter(({ data }) => !data || !reported.has(data.uses));
}

/** An error counts anywhere on the line, since one about arguments does not mark the name. */
function isAbout({ severity, range }: vscode.Diagnostic, name: vscode.Range): boolean {
  const { Error, Warning } = vscode.DiagnosticSeverity;
  const isOnLine = range.start.line === name.start.line;
  return isOnLine && (severity === Error || (severity === Warning && range.intersection(name) !== undefined));
}
