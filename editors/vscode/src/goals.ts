import * as vscode from "vscode";
import { activeTarget, excerpt, selection } from "./editor";
import { goalChoices, goalRows, planRows } from "./goalItems";
import { pickAndOpen } from "./pick";
import type { GoalArgs, GoalResult, PlanArgs } from "./protocol";
import type { Server } from "./server";
import { count, inform, sentence, titleOf } from "./text";
import { Tree } from "./tree";

const viewId = "sextant.goal";

/** The commands about goals and plans, and the side view that keeps the last one. */
export class Goals implements vscode.Disposable {
  private readonly view = new Tree(viewId);
  /** What the view shows. */
  private last: GoalArgs | PlanArgs | undefined;

  constructor(private readonly server: Server) {}

  /** Ranks the files for a goal as it is typed. */
  async resolveTyped(): Promise<void> {
    const target = activeTarget();
    await pickAndOpen({
      title: "Resolve Files for Goal",
      placeholder: "Describe the change: a task, a bug or an error message",
      text: this.lastTyped(),
      items: async (goal, token) => goalChoices(await this.rank({ ...target, goal }, token)),
    });
  }

  async resolveSelection(): Promise<void> {
    const goal = selectedGoal();
    if (goal) {
      await this.resolve(goal);
    } else {
      inform("Select the text of a goal first.");
    }
  }

  async resolveClipboard(): Promise<void> {
    const goal = await vscode.env.clipboard.readText();
    if (goal.trim()) {
      await this.resolve({ ...activeTarget(), goal });
    } else {
      inform("The clipboard holds no text. Copy an issue or an error first.");
    }
  }

  /** Offers the files for a goal that is already written. */
  async resolve(args: GoalArgs): Promise<void> {
    const result = await busy(() => this.rank(args));
    await pickAndOpen({ title: titleOf(args.goal), placeholder: "Select a file to open", items: goalChoices(result) });
  }

  /** Resolves the selection, the open Markdown or JSON file, or else a typed plan. */
  async resolveActivePlan(): Promise<void> {
    const plan = selection() ?? planDocument();
    const text =
      plan?.text ??
      (await vscode.window.showInputBox({ title: "Resolve Plan", placeHolder: "Add a refund route, then test it" }));
    if (text) {
      await this.resolvePlan({ ...activeTarget(), text, origin: plan?.origin });
    }
  }

  async resolvePlan(args: PlanArgs): Promise<void> {
    const plan = await busy(() => this.server.execute("resolvePlan", args));
    this.last = args;
    this.view.set(planRows(plan), { description: titleOf(plan.goal) });
    await this.view.reveal();
  }

  /** Resolves what the view shows again, after the code has changed. */
  async refresh(): Promise<void> {
    const { last } = this;
    if (last) {
      await ("goal" in last ? busy(() => this.rank(last)) : this.resolvePlan(last));
    }
  }

  /** Copies the context pack for the selection, or else for a typed goal. */
  async copyContext(): Promise<void> {
    const selected = selectedGoal();
    const goal =
      selected?.goal ??
      (await vscode.window.showInputBox({
        title: "Copy Context for Goal",
        placeHolder: "Describe the change: a task, a bug or an error message",
        value: this.lastTyped(),
      }));
    if (goal) {
      await this.copyPack(selected ?? { ...activeTarget(), goal });
    }
  }

  /** Copies the context pack for what the view shows. */
  async copyViewContext(): Promise<void> {
    const { last } = this;
    if (last) {
      await this.copyPack("goal" in last ? last : { uri: last.uri, origin: last.origin, goal: last.text });
    }
  }

  dispose(): void {
    this.view.dispose();
  }

  private async rank(args: GoalArgs, token?: vscode.CancellationToken): Promise<GoalResult> {
    const result = await this.server.execute("resolveGoal", args, token);
    if (!token?.isCancellationRequested) {
      this.last = args;
      this.view.set(goalRows(result), { message: result.warnings.map(sentence).join(" ") });
    }
    return result;
  }

  private async copyPack({ uri, goal, origin }: GoalArgs): Promise<void> {
    const pack = await busy(() => this.server.execute("buildContext", { uri, goal, origin }));
    const files = new Set(pack.tiers.flatMap((tier) => tier.items.map((item) => item.path)));
    if (files.size === 0) {
      inform("Nothing in the workspace matches this goal, so nothing was copied.");
      return;
    }
    await vscode.env.clipboard.writeText(pack.markdown);
    inform(`Copied ${count(pack.used, "token")} of context from ${count(files.size, "file")}.`);
  }

  /** The last goal, if it fits an input box. */
  private lastTyped(): string | undefined {
    const { last } = this;
    return last && "goal" in last && !last.origin && !last.goal.includes("\n") ? last.goal : undefined;
  }
}

function selectedGoal(): GoalArgs | undefined {
  const selected = selection();
  return selected && { ...activeTarget(), goal: selected.text, origin: selected.origin };
}

function planDocument() {
  const document = vscode.window.activeTextEditor?.document;
  if (!document || !["markdown", "json", "plaintext"].includes(document.languageId)) {
    return undefined;
  }
  const whole = excerpt(document, document.validateRange(new vscode.Range(0, 0, document.lineCount, 0)));
  return whole.text.trim() ? whole : undefined;
}

function busy<T>(task: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: { viewId } }, task);
}
