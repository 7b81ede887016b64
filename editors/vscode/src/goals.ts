import * as vscode from "vscode";
import { everywhere, selection, wholeOf } from "./editor";
import { goalChoices, goalMessage, goalRows, planMessage, planRows } from "./goalItems";
import { GoalInquiry, PlanInquiry, type Steer, steeringArgs } from "./inquiry";
import { pickAndOpen, type PickOptions, type Update } from "./pick";
import type { GoalArgs, Place, PlanArgs, RankedFile } from "./protocol";
import { Question } from "./question";
import type { Server } from "./server";
import { count, inform, sentences, titleOf } from "./text";
import { Tree } from "./tree";

const viewId = "sextant.goal";
const goalPlaceholder = "Describe the change: a task, a bug or an error message";

/** The commands about goals and plans, and the side view that keeps the last one. */
export class Goals implements vscode.Disposable {
  private readonly view = new Tree(viewId);
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the view has other files. */
  readonly onDidChange = this.changed.event;
  private shown: GoalInquiry | PlanInquiry | undefined;
  private following: vscode.Disposable | undefined;
  private lastTyped: string | undefined;

  constructor(private readonly server: Server) {}

  /** The goal in the view with its files, or the plan with those of its open steps. */
  get current(): { title: string; files: RankedFile[] } | undefined {
    const result = this.shown?.result;
    if (!result) {
      return undefined;
    }
    const files =
      "subgoals" in result ? result.subgoals.flatMap((step) => (step.done ? [] : step.files)) : result.files;
    return { title: titleOf(result.goal), files };
  }

  /** Ranks the files for a goal as it is typed. */
  async resolveTyped(): Promise<void> {
    const target = everywhere();
    const pick = new GoalPick();
    let answered: string | undefined;
    await this.offer(pick, {
      title: "Resolve Files for Goal",
      placeholder: goalPlaceholder,
      text: this.lastTyped,
      changes: this.server.onDidChange,
      items: async (goal, token) => {
        this.lastTyped = goal;
        let { inquiry } = pick;
        if (inquiry && goal === answered) {
          await inquiry.update(token);
          return goalChoices(inquiry);
        }
        inquiry?.cancel();
        inquiry = await GoalInquiry.start(this.server, { ...target, goal }, inquiry?.steers ?? [], token);
        if (!token.isCancellationRequested) {
          answered = goal;
          pick.follow(inquiry);
        }
        return goalChoices(inquiry);
      },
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
      await this.resolve({ ...everywhere(), goal });
    } else {
      inform("The clipboard holds no text. Copy an issue or an error first.");
    }
  }

  /** Offers the files for a goal that is already written. */
  async resolve(args: GoalArgs): Promise<void> {
    const inquiry = await busy(() => GoalInquiry.start(this.server, args, []));
    const pick = new GoalPick();
    pick.follow(inquiry);
    await this.offer(pick, {
      title: titleOf(inquiry.result.goal),
      placeholder: "Select a file to open",
      items: goalChoices(inquiry),
    });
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
    const { shown } = this;
    const question = await shown?.question.updated();
    if (shown instanceof GoalInquiry && question) {
      this.show(await busy(() => GoalInquiry.start(this.server, question.args as GoalArgs, shown.steers)));
    } else if (question) {
      await this.showPlan(question, false, shown?.steers);
    }
  }

  /** Takes back the last "Not this" or "More like this" in the view. */
  async undo(): Promise<void> {
    await this.shown?.undo();
  }

  /** Asks for a second opinion on the goal in the view. */
  askModel(): Promise<void> {
    if (this.shown instanceof GoalInquiry) {
      this.shown.askModel();
    }
    return this.view.reveal();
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
    const { shown } = this;
    if (shown) {
      const args = { ...(await shown.question.updated()).args, ...steeringArgs(shown.steers) };
      await this.copyPack("goal" in args ? args : { ...args, goal: args.text, plan: true });
    }
  }

  dispose(): void {
    this.shown?.cancel();
    this.following?.dispose();
    this.view.dispose();
  }

  /** Runs a pick. The view takes over its inquiry if the user opens a file, or asks for that. */
  private async offer(pick: GoalPick, options: PickOptions<Place>): Promise<void> {
    const keep = () => pick.inquiry && this.show(pick.inquiry);
    const showInView = () => {
      keep();
      void this.view.reveal();
    };
    const ask = {
      iconPath: new vscode.ThemeIcon("sparkle"),
      tooltip: "Ask a Language Model for a Second Opinion",
      run: () => pick.inquiry?.askModel(),
    };
    try {
      if (await pickAndOpen({ ...options, buttons: [ask], updates: pick.onDidUpdate, showInView })) {
        keep();
      }
    } finally {
      pick.dispose();
      if (pick.inquiry !== this.shown) {
        pick.inquiry?.cancel();
      }
    }
  }

  private show(inquiry: GoalInquiry | PlanInquiry): void {
    this.shown?.cancel();
    this.following?.dispose();
    this.shown = inquiry;
    this.following = inquiry.onDidChange(() => this.draw(inquiry));
    this.draw(inquiry);
  }

  private draw(inquiry: GoalInquiry | PlanInquiry): void {
    if (inquiry instanceof GoalInquiry) {
      this.view.set(goalRows(inquiry), { message: goalMessage(inquiry) });
    } else {
      this.view.set(planRows(inquiry), {
        description: titleOf(inquiry.result.goal),
        message: planMessage(inquiry.result),
      });
    }
    void vscode.commands.executeCommand("setContext", `${viewId}.steered`, inquiry.steers.length > 0);
    void vscode.commands.executeCommand("setContext", `${viewId}.isGoal`, inquiry instanceof GoalInquiry);
    this.changed.fire();
  }

  /** Returns false if `ifPlan` is set, and the text is not written as a plan. */
  private async showPlan(question: Question, ifPlan = false, steers: readonly Steer[] = []): Promise<boolean> {
    const inquiry = await busy(() => PlanInquiry.start(this.server, question, steers, ifPlan));
    if (inquiry) {
      this.show(inquiry);
      await this.view.reveal();
    }
    return inquiry !== undefined;
  }

  private async copyPack(args: GoalArgs & { plan?: boolean }): Promise<void> {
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

/** Passes on to a pick each later answer of the inquiry that it shows. */
class GoalPick implements vscode.Disposable {
  inquiry: GoalInquiry | undefined;
  private readonly updated = new vscode.EventEmitter<Update<Place>>();
  readonly onDidUpdate = this.updated.event;
  private following: vscode.Disposable | undefined;

  follow(inquiry: GoalInquiry): void {
    const update = () => this.updated.fire({ items: goalChoices(inquiry), staysOpen: !!inquiry.asking });
    this.following?.dispose();
    [this.inquiry, this.following] = [inquiry, inquiry.onDidChange(update)];
    update(); // which ends the staying open of the inquiry before
  }

  dispose(): void {
    this.following?.dispose();
    this.updated.dispose();
  }
}

function selectedGoal(): GoalArgs | undefined {
  const selected = selection();
  return selected && { ...everywhere(), goal: selected.text, origin: selected.origin };
}

function busy<T>(task: () => Promise<T>): Thenable<T> {
  return vscode.window.withProgress({ location: { viewId } }, task);
}
