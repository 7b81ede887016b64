import { basename } from "node:path";
import * as vscode from "vscode";
import { activeTarget, everywhere } from "./editor";
import { fileIcon } from "./icons";
import type { ChangedFile, Dependent, ImpactArgs, ImpactResult, NeededFile } from "./protocol";
import type { Server } from "./server";
import { count, dotted, folderOf, fullPath, inform, messageOf, sentence, sentences, splitName } from "./text";
import { openCommand, parentOf, type Row, Tree } from "./tree";

const viewId = "sextant.impact";

/** The side view of what a half-made change still needs. While it can be seen, it follows the change. */
export class Impact implements vscode.Disposable {
  private readonly view = new Tree(viewId);
  private readonly listeners: vscode.Disposable;
  /** What the view is about. It stays the same whichever file is active. */
  private question: ImpactArgs | undefined;
  /** The result that is on show, as JSON. Drawing it again would lose the selection. */
  private drawn = "";
  private following: vscode.CancellationTokenSource | undefined;

  constructor(private readonly server: Server) {
    const follow = () => void this.follow();
    this.listeners = vscode.Disposable.from(server.onDidSettle(follow), this.view.onDidChangeVisibility(follow));
  }

  /** Shows the impact of all that is uncommitted in any folder, unsaved edits included. */
  async showUncommitted(): Promise<void> {
    await this.show(everywhere());
  }

  /** Shows the impact of the branch that is checked out in the active file's folder. */
  async showBranch(): Promise<void> {
    const target = activeTarget();
    const { root, git, trunk } = await this.server.execute("status", target);
    if (!git) {
      inform(`${basename(root)} is not a git repository, so it has no branch.`);
      return;
    }
    const base = await vscode.window.showInputBox({
      title: "Show Impact of Branch",
      prompt: "The branch or commit that this one started from",
      ignoreFocusOut: true, // it opens after a wait, in which an editor may take the focus
      value: (this.question?.uri === target.uri ? this.question?.base : undefined) ?? trunk,
    });
    if (base?.trim()) {
      await this.show({ ...target, base: base.trim() });
    }
  }

  async refresh(): Promise<void> {
    await this.show(this.question ?? everywhere());
  }

  dispose(): void {
    this.following?.cancel();
    this.listeners.dispose();
    this.view.dispose();
  }

  private async show(question: ImpactArgs): Promise<void> {
    const result = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Sextant" }, () =>
      this.server.execute("impact", question),
    );
    this.following?.cancel();
    this.question = question;
    this.draw(result, question);
    await this.view.reveal();
  }

  /** Asks again, and takes neither the focus nor the user's attention. */
  private async follow(): Promise<void> {
    this.following?.cancel();
    const { question } = this;
    if (!question || !this.view.isVisible) {
      return;
    }
    const { token } = (this.following = new vscode.CancellationTokenSource());
    try {
      const result = await this.server.execute("impact", question, token);
      if (!token.isCancellationRequested && JSON.stringify(result) !== this.drawn) {
        this.draw(result, question);
      }
    } catch (error) {
      if (!token.isCancellationRequested) {
        this.drawn = "";
        this.view.set([], { message: sentence(messageOf(error).replace(/\.$/, "")) });
      }
    }
  }

  private draw(result: ImpactResult, { base }: ImpactArgs): void {
    this.drawn = JSON.stringify(result);
    const isEmpty = result.changed.length === 0;
    const notes = isEmpty ? ["no change was found", ...result.warnings] : result.warnings;
    this.view.set(isEmpty ? [] : impactRows(result), {
      description: dotted(count(result.changed.length, "changed file"), base && `since ${base}`),
      message: sentences(notes) || undefined,
    });
  }
}

function impactRows({ changed, companions, tests, dependents }: ImpactResult): Row[] {
  const uses = (wanted: (dependent: Dependent) => boolean) => dependents.filter(wanted).flatMap(useRows);
  const broken = uses((use) => use.broken);
  const doubtful = uses((use) => use.possibly_broken);
  const others = uses((use) => !use.broken && !use.possibly_broken);
  return [
    ...(broken.length > 0 ? [section("Broken", broken, true)] : []),
    ...(doubtful.length > 0 ? [section("Possibly broken", doubtful, true)] : []),
    section("Companions", companions.map(neededRow), true),
    section("Tests", tests.map(neededRow), true),
    section("Dependents", others, false),
    section("Changed", changed.map(changedRow), false),
  ];
}

function section(label: string, rows: Row[], expanded: boolean): Row {
  // An empty section is not folded by the user, so it must not pass its state on.
  const id = rows.length > 0 ? label : undefined;
  return { id, label, description: rows.length > 0 ? String(rows.length) : "none", ...parentOf(rows, expanded) };
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** Tells a file's row from all others in the view, also where two workspace folders overlap. */
function idOf(kind: string, file: NeededFile | ChangedFile): string {
  return `${kind} ${fullPath(file)}`;
}

function useIcon({ broken, possibly_broken }: Dependent): vscode.ThemeIcon {
  if (broken) {
    return new vscode.ThemeIcon("error", new vscode.ThemeColor("list.errorForeground"));
  }
  return possibly_broken
    ? new vscode.ThemeIcon("question", new vscode.ThemeColor("list.warningForeground"))
    : new vscode.ThemeIcon("references");
}

function useRows(use: Dependent): Row[] {
  const { name, path, uri, evidence } = use;
  return use.sites.map((site) => ({
    label: splitName(name).name || baseName(path),
    description: dotted(`${baseName(path)}:${site.line}`, folderOf(fullPath(use)), evidence),
    tooltip: [name, fullPath(use), evidence].filter(Boolean).join("\n"),
    iconPath: useIcon(use),
    command: openCommand({ uri, ...site }),
  }));
}

function symbolRow(qualified: string, command: vscode.Command | undefined, status?: string): Row {
  const { name, owner } = splitName(qualified);
  return { label: name, description: dotted(status, owner), tooltip: qualified, command };
}

function neededRow(file: NeededFile): Row {
  const symbols = file.symbols.map(({ name, line }) => symbolRow(name, openCommand({ uri: file.uri, line })));
  return {
    id: idOf("needed", file),
    label: baseName(file.path),
    description: dotted(file.confidence.toFixed(2), folderOf(fullPath(file)), file.evidence[0]),
    tooltip: [fullPath(file), ...file.evidence].join("\n"),
    command: openCommand(file),
    ...fileIcon(file),
    ...parentOf(symbols, false),
  };
}

function changedRow(file: ChangedFile): Row {
  const opening = (line: number) => (file.status === "removed" ? undefined : openCommand({ uri: file.uri, line }));
  const symbols = file.symbols.map(({ name, status, line }) => symbolRow(name, opening(line), status));
  return {
    id: idOf("changed", file),
    label: baseName(file.path),
    description: dotted(folderOf(fullPath(file)), file.status),
    command: opening(file.line),
    ...fileIcon(file),
    ...parentOf(symbols, false),
  };
}
