import * as vscode from "vscode";
import type {
  ProgressToken,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
  WorkDoneProgressReport,
} from "vscode-languageclient";

/** The status bar item: idle, busy indexing or downloading, unhappy with the settings, or failed. */
export class StatusBar implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  private readonly work = new Map<ProgressToken, WorkDoneProgressBegin | WorkDoneProgressReport>();
  private problems: string[] = [];
  private hasFailed = false;

  constructor() {
    this.item.name = "Sextant";
    this.item.command = "sextant.index.status";
    this.ready();
    this.item.show();
  }

  ready(): void {
    this.work.clear();
    this.hasFailed = false;
    if (this.problems.length > 0) {
      const background = new vscode.ThemeColor("statusBarItem.warningBackground");
      this.draw("$(warning) Sextant", this.problems.join("\n"), background);
    } else {
      this.draw("$(compass) Sextant", "Sextant: Show Status");
    }
  }

  /** Shows the faults in the settings for as long as there are any. */
  warn(problems: string[]): void {
    this.problems = problems;
    if (this.work.size === 0 && !this.hasFailed) {
      this.ready();
    }
  }

  failed(reason: string): void {
    this.work.clear();
    this.hasFailed = true;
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
