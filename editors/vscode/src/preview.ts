import * as vscode from "vscode";
import { cursorAt, open } from "./editor";
import type { Place } from "./protocol";

const highlight = vscode.window.createTextEditorDecorationType({
  backgroundColor: new vscode.ThemeColor("editor.rangeHighlightBackground"),
  isWholeLine: true,
});

/** Where an editor's cursors were, and how far it was scrolled. */
class ViewState {
  private readonly selections: readonly vscode.Selection[];
  private readonly topLine: number;

  constructor(readonly editor: vscode.TextEditor) {
    this.selections = editor.selections;
    this.topLine = editor.visibleRanges[0]?.start.line ?? 0;
  }

  restore(): void {
    const { editor } = this;
    // VS Code keeps some lines in sight above the one that it is asked to put at the top.
    const settings = vscode.workspace.getConfiguration("editor", editor.document);
    const stickyLines = settings.get("stickyScroll.enabled") ? settings.get("stickyScroll.maxLineCount", 0) : 0;
    const line = this.topLine + Math.max(stickyLines, settings.get("cursorSurroundingLines", 0));
    editor.selections = this.selections;
    editor.revealRange(new vscode.Range(line, 0, line, 0), vscode.TextEditorRevealType.AtTop);
  }
}

/** Shows places behind a quick pick, and can put every tab back as it was. */
export class Preview {
  private readonly editor = vscode.window.activeTextEditor;
  private readonly group = vscode.window.tabGroups.activeTabGroup;
  /** The file in the group's tab for previews, which showing another file replaces. */
  private readonly previewed = tabUri(this.group.tabs.find((tab) => tab.isPreview));
  private readonly tabs = new Set(openTabs().map(tabKey));
  private readonly shown = new Set<string>();
  /** How the file on show was left before. Only a visible editor can be read or put back. */
  private before: ViewState | undefined;
  private wanted: Place | undefined;
  private queue = Promise.resolve();

  show(place: Place): void {
    this.wanted = place;
    // A file that will not open says so when it is chosen.
    this.queue = this.queue.then(() => (place === this.wanted ? this.reveal(place) : undefined)).catch(() => undefined);
  }

  /** Opens the choice, or with none goes back, and closes the tabs that only the preview opened. */
  async end(choice: Place | undefined): Promise<void> {
    this.wanted = undefined;
    await this.queue;
    this.leave();
    if (choice) {
      this.shown.delete((await open(choice, { preview: false })).document.uri.toString());
    } else if (this.shown.size > 0) {
      await this.goBack();
    }
    const leftovers = openTabs().filter(
      (tab) => !tab.isDirty && !this.tabs.has(tabKey(tab)) && this.shown.has(tabUri(tab)?.toString() ?? ""),
    );
    await vscode.window.tabGroups.close(leftovers, true);
  }

  private async reveal(place: Place): Promise<void> {
    const uri = vscode.Uri.parse(place.uri);
    if (this.before?.editor.document.uri.toString() !== uri.toString()) {
      this.leave();
      this.before = new ViewState(await vscode.window.showTextDocument(uri, { preview: true, preserveFocus: true }));
      this.shown.add(uri.toString());
    }
    const { editor } = this.before;
    const cursor = cursorAt(place);
    editor.setDecorations(highlight, cursor ? [cursor] : []);
    if (cursor) {
      editor.selection = new vscode.Selection(cursor.start, cursor.start);
      editor.revealRange(cursor, vscode.TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private leave(): void {
    if (this.before && vscode.window.visibleTextEditors.includes(this.before.editor)) {
      this.before.editor.setDecorations(highlight, []);
      this.before.restore();
    }
    this.before = undefined;
  }

  private async goBack(): Promise<void> {
    // The pick may have made way for another, which taking the focus would close.
    const options = { viewColumn: this.group.viewColumn, preserveFocus: true };
    if (this.previewed && !this.group.tabs.some((tab) => tabUri(tab)?.toString() === this.previewed?.toString())) {
      await vscode.window.showTextDocument(this.previewed, { ...options, preview: true });
    }
    if (this.editor) {
      await vscode.window.showTextDocument(this.editor.document.uri, {
        ...options,
        viewColumn: this.editor.viewColumn,
      });
    }
  }
}

function openTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

function tabUri(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  return tab?.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
}

function tabKey(tab: vscode.Tab): string {
  return `${tab.group.viewColumn} ${tabUri(tab)?.toString() ?? ""}`;
}
