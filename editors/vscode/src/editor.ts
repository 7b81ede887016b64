// Reads from the active editor, and opens places in it.

import * as vscode from "vscode";
import type { NodeArgs, Origin, Place, Target } from "./protocol";

/** The kinds of document that the server is told of. */
export const servedSchemes = ["file", "untitled", "vscode-notebook-cell"];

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

/** What asks for the name at the cursor. A selection within one line is taken as it is written. */
export function nameAtCursor(): NodeArgs | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor?.selection.isSingleLine) {
    return undefined;
  }
  const { document, selection } = editor;
  const { line, character } = selection.active;
  if (selection.isEmpty && servedSchemes.includes(document.uri.scheme)) {
    return { uri: document.uri.toString(), allFolders: true, position: { line, character } };
  }
  const range = selection.isEmpty ? document.getWordRangeAtPosition(selection.active) : selection;
  const reference = range && document.getText(range).trim();
  return reference ? { ...everywhere(), reference } : undefined;
}

/** Where the cursor goes when a place is opened. */
export function cursorAt({ line, range }: Place): vscode.Range | undefined {
  const start = range?.start ?? (line ? { line: line - 1, character: 0 } : undefined);
  return start && new vscode.Range(start.line, start.character, start.line, start.character);
}

export function open(place: Place, options?: vscode.TextDocumentShowOptions): Thenable<vscode.TextEditor> {
  return vscode.window.showTextDocument(vscode.Uri.parse(place.uri), { selection: cursorAt(place), ...options });
}
