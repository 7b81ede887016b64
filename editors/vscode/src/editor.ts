// Reads from the active editor, and opens places in it.

import * as vscode from "vscode";
import type { Origin, Place, Target } from "./protocol";

/** The workspace folder that a command is about: that of the active file. */
export function activeTarget(): Target {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return { uri: uri && vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() };
}

/** For goals and names, which are looked for in every workspace folder. That of the active file wins a tie. */
export function everywhere(): Target {
  return { ...activeTarget(), allFolders: true };
}

export interface Excerpt {
  text: string;
  origin: Origin;
}

export function excerpt(document: vscode.TextDocument, { start, end }: vscode.Range): Excerpt {
  const range = {
    start: { line: start.line, character: start.character },
    end: { line: end.line, character: end.character },
  };
  return { text: document.getText(new vscode.Range(start, end)), origin: { uri: document.uri.toString(), range } };
}

export function wholeOf(document: vscode.TextDocument): Excerpt {
  return excerpt(document, document.validateRange(new vscode.Range(0, 0, document.lineCount, 0)));
}

/** The selected text, unless it is blank. */
export function selection(): Excerpt | undefined {
  const editor = vscode.window.activeTextEditor;
  const selected = editor && excerpt(editor.document, editor.selection);
  return selected?.text.trim() ? selected : undefined;
}

/** A selection within one line, or else the word at the cursor. */
export function nameAtCursor(): string | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor?.selection.isSingleLine) {
    return undefined;
  }
  const { document, selection } = editor;
  const range = selection.isEmpty ? document.getWordRangeAtPosition(selection.active) : selection;
  const name = range && document.getText(range).trim();
  return name === "" ? undefined : name;
}

/** Where the cursor goes when a place is opened. */
export function cursorAt({ line, range }: Place): vscode.Range | undefined {
  const start = range?.start ?? (line ? { line: line - 1, character: 0 } : undefined);
  return start && new vscode.Range(start.line, start.character, start.line, start.character);
}

export function open(place: Place, options?: vscode.TextDocumentShowOptions): Thenable<vscode.TextEditor> {
  return vscode.window.showTextDocument(vscode.Uri.parse(place.uri), { selection: cursorAt(place), ...options });
}

const highlight = vscode.window.createTextEditorDecorationType({
  backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
  isWholeLine: true,
});

/** Shows places behind a quick pick, and can put the editor back as it was. */
export class Preview {
  private readonly editor = vscode.window.activeTextEditor;
  private readonly selections = this.editor?.selections;
  private readonly viewport = this.editor?.visibleRanges[0];
  private readonly tabs = new Set(openTabs().map(tabKey));
  private readonly shown = new Set<string>();
  private wanted: Place | undefined;
  private queue = Promise.resolve();

  show(place: Place): void {
    this.wanted = place;
    this.queue = this.queue
      .then(async () => {
        if (place === this.wanted) {
          const editor = await open(place, { preview: true, preserveFocus: true });
          this.shown.add(editor.document.uri.toString());
          editor.setDecorations(highlight, place.line ? [editor.selection] : []);
        }
      })
      .catch(() => undefined); // A file that will not open says so when it is chosen.
  }

  /** Opens the choice, or with none goes back, and closes the tabs that only the preview opened. */
  async end(choice: Place | undefined): Promise<void> {
    this.wanted = undefined;
    await this.queue;
    for (const editor of vscode.window.visibleTextEditors) {
      editor.setDecorations(highlight, []);
    }
    if (choice) {
      this.shown.delete((await open(choice, { preview: false })).document.uri.toString());
    } else if (this.shown.size > 0) {
      await this.restore();
    }
    const leftovers = openTabs().filter(
      (tab) => !tab.isDirty && !this.tabs.has(tabKey(tab)) && this.shown.has(tabUri(tab) ?? ""),
    );
    await vscode.window.tabGroups.close(leftovers, true);
  }

  private async restore(): Promise<void> {
    if (!this.editor || !this.selections || !this.viewport) {
      return;
    }
    const editor = await vscode.window.showTextDocument(this.editor.document.uri, {
      viewColumn: this.editor.viewColumn,
      preserveFocus: true, // the pick may have made way for another, which taking the focus would close
    });
    editor.selections = this.selections;
    editor.revealRange(this.viewport, vscode.TextEditorRevealType.AtTop);
  }
}

function openTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

function tabUri(tab: vscode.Tab): string | undefined {
  return tab.input instanceof vscode.TabInputText ? tab.input.uri.toString() : undefined;
}

function tabKey(tab: vscode.Tab): string {
  return `${tab.group.viewColumn} ${tabUri(tab) ?? ""}`;
}
