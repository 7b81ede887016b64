import * as vscode from "vscode";
import { cursorAt } from "./editor";
import type { Place } from "./protocol";

/** A line of a side view. */
export interface Row extends Omit<vscode.TreeItem, "id"> {
  children?: Row[] | (() => Promise<Row[]>);
}

/** A side view that shows the rows it is given. */
export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<Row>;
  private rows: Row[] = [];

  constructor(private readonly id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
  }

  set(rows: Row[], { description, message }: { description?: string; message?: string }): void {
    this.rows = rows;
    this.view.description = description;
    this.view.message = message;
    this.changed.fire(undefined);
    void vscode.commands.executeCommand("setContext", `${this.id}.filled`, true);
  }

  async reveal(): Promise<void> {
    await vscode.commands.executeCommand(`${this.id}.focus`);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    // A fresh id, or VS Code keeps the folding of an earlier row with the same label.
    return Object.assign(new vscode.TreeItem(""), row, { id: crypto.randomUUID() });
  }

  getChildren(row?: Row): Row[] | Promise<Row[]> {
    const children = row ? (row.children ?? []) : this.rows;
    return Array.isArray(children) ? children : children();
  }

  dispose(): void {
    this.view.dispose();
    this.changed.dispose();
  }
}

/** The part of a row that holds others. */
export function parentOf(children: NonNullable<Row["children"]>, expanded: boolean): Row {
  if (Array.isArray(children) && children.length === 0) {
    return {};
  }
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  return { children, collapsibleState: expanded ? Expanded : Collapsed };
}

/** The command that opens a row. */
export function openCommand(place: Place): vscode.Command {
  return {
    title: "Open",
    command: "vscode.open",
    arguments: [vscode.Uri.parse(place.uri), { selection: cursorAt(place) }],
  };
}
