import * as vscode from "vscode";
import { everywhere, selection, wholeOf } from "./editor";
import { goalChoices, goalRows, planMessage, planRows } from "./goalItems";
import { pickAndOpen } from "./pick";
import type { GoalArgs, GoalResult, PlanArgs } from "./protocol";
import { Question } from "./question";
import type { Server } from "./server";
import { count, inform, sentences, titleOf } from "./text";
import { Tree } from "./tree";

const viewId = "sextant.goal";
const goalPlaceholder = "Describe the change: a task, a bug or an error message";

interface Answer {
  args: GoalArgs;
  result: GoalResult;
}

/** The commands about goals and plans, and the side view that keeps the last one. */
export class Goals implements vscode.Disposable {
  private readonly view = new Tree(viewId);
  private shown: Question | undefined;
  private lastTyped: string | undefined;

  constructor(private readonly server: Server) {}

  /** Ranks the files for a goal as it is typed. */
  async resolveTyped(): Promise<void> {
    const target = everywhere();
    let answer: Answer | undefined;
    const choice = await pickAndOpen({
      title: "Resolve Files for Goal",
      placeholder: goalPlaceholder,
      text: this.lastTyped,
      changes: this.server.onDidChange,
      showInView: () => this.reveal(answer),
      items: async (goal, token) => {
        this.lastTyped = goal;
        const latest = await this.rank({ ...target, goal }, token);
        answer = token.isCancellationRequested ? answer : latest;
        return goalChoices(latest.result);
      },
    });
    if (choice && answer) {
      this.show(answer);
    }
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
      await this.resolve({ ...everywhere(), goal });
    } else {
      inform("The clipboard holds no text. Copy an issue or an error first.");
    }
  }

  /** Offers the files for a goal that is already written. */
  async resolve(args: GoalArgs): Promise<void> {
    const answer = await busy(() => this.rank(args));
    const choice = await pickAndOpen({
      title: titleOf(answer.result.goal),
      placeholder: "Select a file to open",
      items: goalChoices(answer.result),
      showInView: () => this.reveal(answer),
    });
    if (choice) {
      this.show(answer);
    }
  }

  /** Resolves the selection, the open file if it is a plan, or else a typed plan. */
  async resolveActivePlan(): Promise<void> {
    const target = everywhere();
    const selected = selection();
    if (selected) {
      await this.resolvePlan({ ...target, ...selected });
      return;
    }
    const document = vscode.window.activeTextEditor?.document;
    const whole = document && wholeOf(document);
    if (whole?.text.trim() && (await this.showPlan(new Question({ ...target, ...whole }, true), true))) {
      return;
    }
    const text = await vscode.window.showInputBox({
      title: "Resolve Plan",
      placeHolder: "Add a refund route, then test it",
      prompt: "Type the steps, or open or select a list of them first",
    });
    if (text?.trim()) {
      await this.resolvePlan({ ...target, text });
    }
  }

  async resolvePlan(args: PlanArgs): Promise<void> {
    await this.showPlan(new Question(args));
  }

  /** Resolves what the view shows again, as it is written now. */
  async refresh(): Promise<void> {
    const question = await this.shown?.updated();
    const args = question?.args;
    if (args && "goal" in args) {
      this.show(await busy(() => this.rank(args)));
    } else if (question) {
      await this.showPlan(question);
    }
  }

  /** Copies the context pack for the selection, or else for a typed goal. */
  async copyContext(): Promise<void> {
    const selected = selectedGoal();
    if (selected) {
      await this.copyPack(selected);
      return;
    }
    const options = { title: "Copy Context for Goal", placeHolder: goalPlaceholder, value: this.lastTyped };
    const goal = await vscode.window.showInputBox(options);
    if (goal?.trim()) {
      this.lastTyped = goal;
      await this.copyPack({ ...everywhere(), goal });
    }
  }

  /** Copies the context pack for what the view shows. */
  async copyViewContext(): Promise<void> {
    const args = (await this.shown?.updated())?.args;
    if (args) {
      await this.copyPack("goal" in args ? args : { ...args, goal: args.text });
    }
  }

  dispose(): void {
    this.view.dispose();
  }

  private async rank(args: GoalArgs, token?: vscode.CancellationToken): Promise<Answer> {
    const result = await this.server.execute("resolveGoal", args, token);
    return { args: { ...args, goal: result.goal }, result };
  }

  private show({ args, result }: Answer): void {
    this.shown = new Question(args);
    this.view.set(goalRows(result), { message: sentences(result.warnings) });
  }

  private reveal(answer: Answer | undefined): void {
    if (answer) {
      this.show(answer);
      void this.view.reveal();
    }
  }

  /** Returns false if `ifPlan` is set, and the text is not written as a plan. */
  private async showPlan(question: Question, ifPlan = false): Promise<boolean> {
    const plan = await busy(() => this.server.execute("resolvePlan", { ...(question.args as PlanArgs), ifPlan }));
    if (plan) {
      this.shown = question;
      this.view.set(planRows(plan), { description: titleOf(plan.goal), message: planMessage(plan) });
      await this.view.reveal();
    }
    return plan !== null;
  }

  private async copyPack(args: GoalArgs): Promise<void> {
    const pack = await busy(() => this.server.execute("buildContext", args));
    const files = new Set(pack.tiers.flatMap((tier) => tier.items.map((item) => item.path)));
    if (files.size === 0) {
      inform(`Nothing was copied. ${sentences(pack.warnings)}`);
      return;
    }
    await vscode.env.clipboard.writeText(pack.markdown);
    const copied = `Copied ${count(pack.used, "token")} of context from ${count(files.size, "file")}.`;
    inform(`${copied} ${sentences(pack.warnings)}`);
  }
}

function selectedGoal(): GoalArgs | undefined {
  const selected = selection();
  return selected && { ...everywhere(), goal: selected.text, origin: selected.origin };
}

function busy<T>(task: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: { viewId } }, task);
}
