import { posix } from "node:path";
import { setImmediate } from "node:timers/promises";
import * as vscode from "vscode";
import { cursorAt } from "./editor";
import { Mark } from "./mark";
import type { Place } from "./protocol";

export type RowAction = "notThis" | "moreLikeThis" | "undo";

/** A line of a side view. */
export interface Row extends Omit<vscode.TreeItem, "id"> {
  /** Set for a row that keeps its folding when the view is filled again. */
  id?: string;
  children?: Row[] | (() => Promise<Row[]>);
  /** What the row's buttons do, by the names that the menus in package.json look for. */
  actions?: Partial<Record<RowAction, () => Promise<void>>>;
}

/** What a row opens. */
interface Destination {
  mark: Mark;
  /** The line that the row was made with, and the one that it shows. */
  firstLine: number | undefined;
  line: number | undefined;
}

const openRowCommand = "sextant.row.open";
const typingPauseMs = 400;

/** A side view that shows the rows it is given. */
export class Tree implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<Row[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view: vscode.TreeView<Row>;
  private readonly listener: vscode.Disposable;
  private rows: Row[] = [];
  /** The rows that have been drawn. VS Code keeps a row's folding by its id. */
  private ids = new Map<Row, string>();
  private readonly unfolded = new WeakMap<Row, Row[]>();
  private renumbering: NodeJS.Timeout | undefined;

  constructor(private readonly id: string) {
    this.view = vscode.window.createTreeView(id, { treeDataProvider: this, showCollapseAll: true });
    const renumberSoon = () => {
      clearTimeout(this.renumbering);
      this.renumbering = setTimeout(() => void this.renumber(), typingPauseMs);
    };
    this.listener = vscode.Disposable.from(
      vscode.workspace.onDidChangeTextDocument(renumberSoon),
      vscode.workspace.onDidOpenTextDocument(renumberSoon),
    );
  }

  set(rows: Row[], { description, message }: { description?: string; message?: string }): void {
    this.rows = rows;
    this.ids = new Map();
    // VS Code passes on the first change at once, and holds back the next. Rows that are held
    // back get drawn twice, and the second time can leave a row unfolded with nothing under it.
    this.changed.fire(undefined);
    this.view.description = description;
    this.view.message = message;
    void vscode.commands.executeCommand("setContext", `${this.id}.filled`, true);
  }

  get isVisible(): boolean {
    return this.view.visible;
  }

  onDidChangeVisibility(listener: () => void): vscode.Disposable {
    return this.view.onDidChangeVisibility(listener);
  }

  async reveal(): Promise<void> {
    await setImmediate(); // so that the word of new rows is sent first
    await vscode.commands.executeCommand(`${this.id}.focus`);
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const id = row.id ?? this.ids.get(row) ?? crypto.randomUUID();
    this.ids.set(row, id);
    const contextValue = row.actions && Object.keys(row.actions).join(" ");
    return Object.assign(new vscode.TreeItem(""), row, { id, contextValue, description: descriptionOf(row) });
  }

  async getChildren(row?: Row): Promise<Row[]> {
    if (!row) {
      return this.rows;
    }
    if (typeof row.children !== "function") {
      return row.children ?? [];
    }
    const children = this.unfolded.get(row) ?? (await row.children());
    this.unfolded.set(row, children);
    return children;
  }

  dispose(): void {
    clearTimeout(this.renumbering);
    this.listener.dispose();
    this.view.dispose();
    this.changed.dispose();
  }

  /** Draws again the rows that show a line's number, if that has changed in an open document. */
  private async renumber(): Promise<void> {
    const documents = new Map(vscode.workspace.textDocuments.map((document) => [document.uri.toString(), document]));
    const moved: Row[] = [];
    for (const row of [...this.ids.keys()]) {
      const to = destinationOf(row);
      const document = to && documents.get(to.mark.uri.toString());
      const range = document && (await to.mark.rangeIn(document));
      if (range) {
        const shown = descriptionOf(row);
        to.line = range.start.line + 1;
        if (descriptionOf(row) !== shown) {
          moved.push(row);
        }
      }
    }
    if (moved.length > 0) {
      this.changed.fire(moved);
    }
  }
}

function destinationOf({ command }: Row): Destination | undefined {
  return command?.command === openRowCommand ? (command.arguments?.[0] as Destination) : undefined;
}

/** A description that spells the row's place as `name:line` gets the present line. */
function descriptionOf(row: Row): Row["description"] {
  const to = destinationOf(row);
  if (!to?.line || typeof row.description !== "string") {
    return row.description;
  }
  const name = posix.basename(to.mark.uri.path);
  return row.description.replace(`${name}:${to.firstLine ?? ""}`, () => `${name}:${to.line ?? ""}`);
}

/** The part of a row that holds others. */
export function parentOf(children: NonNullable<Row["children"]>, expanded: boolean): Row {
  if (Array.isArray(children) && children.length === 0) {
    return {};
  }
  const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  return { children, collapsibleState: expanded ? Expanded : Collapsed };
}

/** The command that opens a row, at the place that this one has moved to by then. */
export function openCommand(place: Place): vscode.Command {
  const mark = new Mark(vscode.Uri.parse(place.uri), cursorAt(place));
  const destination: Destination = { mark, firstLine: place.line, line: place.line };
  return { title: "Open", command: openRowCommand, arguments: [destination] };
}

export async function openRow({ mark }: Destination): Promise<void> {
  const document = await mark.document();
  await vscode.window.showTextDocument(document, { selection: await mark.rangeIn(document) });
}

export async function runRowAction(row: Row, action: RowAction): Promise<void> {
  await row.actions?.[action]?.();
}
