import * as vscode from "vscode";
import type {
  ProgressToken,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageclient";

/** The status bar item: idle, busy indexing or downloading, or failed. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  private readonly work = new Map<ProgressToken, WorkDoneProgressBegin | WorkDoneProgressReport>();

  constructor() {
    this.item.name = "Sextant";
    this.item.command = "sextant.index.status";
    this.ready();
    this.item.show();
  }

  ready(): void {
    this.work.clear();
    this.draw("$(compass) Sextant", "Sextant: Show Status");
  }

  failed(reason: string): void {
    this.work.clear();
    this.draw("$(error) Sextant", reason, new vscode.ThemeColor("statusBarItem.errorBackground"));
  }

  progress(token: ProgressToken, step: WorkDoneProgressBegin | WorkDoneProgressReport | WorkDoneProgressEnd): void {
    if (step.kind === "end") {
      this.work.delete(token);
    } else {
      this.work.set(token, step);
    }
    const [oldest] = this.work.values();
    if (!oldest) {
      this.ready();
      return;
    }
    const percentage = oldest.percentage === undefined ? "" : ` ${oldest.percentage}%`;
    this.draw(`$(sync~spin) Sextant${percentage}`, oldest.message ?? "Working");
  }

  dispose(): void {
    this.item.dispose();
  }

  private draw(text: string, tooltip: string, background?: vscode.ThemeColor): void {
    this.item.text = text;
    this.item.tooltip = tooltip;
    this.item.backgroundColor = background;
  }
}
