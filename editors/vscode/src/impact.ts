import * as vscode from "vscode";
import { activeTarget } from "./editor";
import { fileIcon } from "./icons";
import type { ChangedFile, Dependent, ImpactResult, NeededFile } from "./protocol";
import type { Server } from "./server";
import { count, dotted, folderOf, sentence, splitName } from "./text";
import { openCommand, parentOf, type Row, Tree } from "./tree";

const viewId = "sextant.impact";

/** The side view of what a half-made change still needs. */
export class Impact implements vscode.Disposable {
  private readonly view = new Tree(viewId);
  /** The revision that the view compares with, if not the last commit. */
  private base: string | undefined;

  constructor(private readonly server: Server) {}

  /** Shows the impact of all that is uncommitted, unsaved edits included. */
  async showUncommitted(): Promise<void> {
    await this.show(undefined);
  }

  async showBranch(): Promise<void> {
    const base = await vscode.window.showInputBox({
      title: "Show Impact of Branch",
      prompt: "The branch or commit that this one started from",
      value: this.base ?? "main",
    });
    if (base?.trim()) {
      await this.show(base.trim());
    }
  }

  async refresh(): Promise<void> {
    await this.show(this.base);
  }

  private async show(base: string | undefined): Promise<void> {
    const result = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: "Sextant" }, () =>
      this.server.execute("impact", { ...activeTarget(), base }),
    );
    this.base = base;
    const isEmpty = result.changed.length === 0;
    this.view.set(isEmpty ? [] : impactRows(result), {
      description: dotted(count(result.changed.length, "changed file"), base && `since ${base}`),
      message: isEmpty ? "There is no change." : result.warnings.map(sentence).join(" ") || undefined,
    });
    await this.view.reveal();
  }

  dispose(): void {
    this.view.dispose();
  }
}

function impactRows({ changed, companions, tests, dependents }: ImpactResult): Row[] {
  const broken = dependents.filter((dependent) => dependent.broken).flatMap(useRows);
  const sound = dependents.filter((dependent) => !dependent.broken).flatMap(useRows);
  return [
    ...(broken.length > 0 ? [section("Broken", broken, true)] : []),
    section("Companions", companions.map(neededRow), true),
    section("Tests", tests.map(neededRow), true),
    section("Dependents", sound, false),
    section("Changed", changed.map(changedRow), false),
  ];
}

function section(label: string, rows: Row[], expanded: boolean): Row {
  return { label, description: rows.length > 0 ? String(rows.length) : "none", ...parentOf(rows, expanded) };
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

function useRows({ name, path, uri, broken, evidence, sites }: Dependent): Row[] {
  const iconPath = broken
    ? new vscode.ThemeIcon("error", new vscode.ThemeColor("list.errorForeground"))
    : new vscode.ThemeIcon("references");
  return sites.map((site) => ({
    label: splitName(name).name || baseName(path),
    description: dotted(`${baseName(path)}:${site.line}`, evidence),
    tooltip: [name, path, evidence].filter(Boolean).join("\n"),
    iconPath,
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
    label: baseName(file.path),
    description: dotted(file.confidence.toFixed(2), folderOf(file.path), file.evidence[0]),
    tooltip: [file.path, ...file.evidence].join("\n"),
    command: openCommand(file),
    ...fileIcon(file),
    ...parentOf(symbols, false),
  };
}

function changedRow(file: ChangedFile): Row {
  const opening = (line: number) => (file.status === "removed" ? undefined : openCommand({ uri: file.uri, line }));
  const symbols = file.symbols.map(({ name, status, line }) => symbolRow(name, opening(line), status));
  return {
    label: baseName(file.path),
    description: dotted(folderOf(file.path), file.status),
    command: opening(file.line),
    ...fileIcon(file),
    ...parentOf(symbols, false),
  };
}
