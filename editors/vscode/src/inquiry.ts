// A goal or a plan while the user works on its answer. The pick and the side view
// draw an inquiry, and draw it again whenever it has a new answer.

import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import { chosenModel, consult } from "./model";
import type { GoalArgs, GoalResult, PlanArgs, PlanResult, RankedFile, RerankArgs, SteeringArgs } from "./protocol";
import { Question } from "./question";
import { type Server, unlessCancelled } from "./server";
import { ownSetting } from "./settings";
import { messageOf } from "./text";

/** What the user has said of one file: "Not this", or "More like this". */
export interface Steer {
  kind: keyof SteeringArgs;
  file: RankedFile;
}

export function steeringArgs(steers: readonly Steer[]): SteeringArgs {
  const urisOf = (kind: Steer["kind"]) => steers.filter((steer) => steer.kind === kind).map(({ file }) => file.uri);
  return steers.length > 0 ? { exclude: urisOf("exclude"), like: urisOf("like") } : {};
}

export abstract class Inquiry<Result extends GoalResult | PlanResult = GoalResult | PlanResult> {
  readonly id = crypto.randomUUID();
  protected readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  /** The steers that the user wants, which are ahead of those in force while an answer is on its way. */
  private wanted: readonly Steer[];
  private request = new vscode.CancellationTokenSource();

  constructor(
    protected readonly server: Server,
    public question: Question,
    public result: Result,
    /** Those that the result obeys, oldest first. */
    public steers: readonly Steer[],
  ) {
    this.wanted = steers;
  }

  /** Says one thing of a file, in the place of anything said of it before. */
  steer(kind: Steer["kind"], file: RankedFile): Promise<void> {
    return this.askAgain([...this.wanted.filter((steer) => steer.file.uri !== file.uri), { kind, file }]);
  }

  undo(steer = this.wanted.at(-1)): Promise<void> {
    return this.askAgain(this.wanted.filter((other) => other !== steer));
  }

  /** Ends whatever is on its way. */
  cancel(): void {
    this.request.cancel();
  }

  protected abstract ask(
    question: Question,
    steers: readonly Steer[],
    token: vscode.CancellationToken,
  ): Promise<Result>;

  /** Cancels the request before, whose answer would be out of date. */
  protected begin(): vscode.CancellationToken {
    this.cancel();
    return (this.request = new vscode.CancellationTokenSource()).token;
  }

  protected async askAgain(steers: readonly Steer[]): Promise<void> {
    const token = this.begin();
    this.wanted = steers;
    const answer = async () => {
      const question = await this.question.updated();
      const result = await this.ask(question, steers, token);
      if (!token.isCancellationRequested) {
        [this.question, this.result, this.steers] = [question, result, steers];
        this.answered();
      }
    };
    await this.server.report(unlessCancelled(answer(), token));
    if (!token.isCancellationRequested || this.wanted === steers) {
      this.wanted = this.steers;
    }
  }

  protected answered(): void {
    this.changed.fire();
  }
}

export class PlanInquiry extends Inquiry<PlanResult> {
  /** Gives nothing if `ifPlan` is set, and the text is not written as a plan. */
  static async start(server: Server, question: Question, steers: readonly Steer[], ifPlan: boolean) {
    const plan = await server.execute("resolvePlan", {
      ...(question.args as PlanArgs),
      ...steeringArgs(steers),
      ifPlan,
    });
    return plan ? new PlanInquiry(server, question, plan, steers) : undefined;
  }

  protected async ask(
    { args }: Question,
    steers: readonly Steer[],
    token: vscode.CancellationToken,
  ): Promise<PlanResult> {
    const plan = await this.server.execute(
      "resolvePlan",
      { ...(args as PlanArgs), ...steeringArgs(steers), ifPlan: false },
      token,
    );
    return plan ?? this.result;
  }
}

/** A goal is asked again at each key, so a model that is asked unbidden waits for the typing to end. */
const modelPauseMs = 800;

export class GoalInquiry extends Inquiry<GoalResult> {
  /** The name of the model whose second opinion is awaited. */
  asking: string | undefined;
  /** Why the second opinion did not come. */
  problem: string | undefined;
  /** A model's reply, and the precedents that held when it was asked. */
  private opinion: { args: RerankArgs; precedents: string } | undefined;

  static async start(server: Server, args: GoalArgs, steers: readonly Steer[], token?: vscode.CancellationToken) {
    const result = await server.execute("resolveGoal", { ...args, ...steeringArgs(steers) }, token);
    const inquiry = new GoalInquiry(server, new Question({ ...args, goal: result.goal }), result, steers);
    if (!token?.isCancellationRequested) {
      inquiry.askModelIfAutomatic();
    }
    return inquiry;
  }

  /** Ranks again after the workspace has changed. It tells no listener, and asks no model. */
  async update(token: vscode.CancellationToken): Promise<void> {
    const { steers, opinion } = this;
    const result = await this.ask(this.question, steers, token);
    if (steers === this.steers && opinion === this.opinion) {
      this.result = result;
    }
  }

  /** Has a language model choose among the best files. The answer on show stays until it has. */
  askModel(delayMs = 0): void {
    if (this.asking) {
      return;
    }
    const token = this.begin();
    void this.getOpinion(delayMs, token)
      .catch((error: unknown) => {
        this.problem = token.isCancellationRequested ? this.problem : `No second opinion: ${messageOf(error)}`;
      })
      .then(() => {
        if (!token.isCancellationRequested) {
          this.asking = undefined;
          this.changed.fire();
        }
      });
  }

  override cancel(): void {
    super.cancel();
    this.asking = undefined;
  }

  protected ask({ args }: Question, steers: readonly Steer[], token: vscode.CancellationToken): Promise<GoalResult> {
    // The model's other choices still hold when one is ruled out. But they would hide what a precedent brings.
    const opinion = this.opinion?.precedents === precedentsOf(steers) ? this.opinion.args : {};
    return this.server.execute("resolveGoal", { ...(args as GoalArgs), ...steeringArgs(steers), ...opinion }, token);
  }

  protected override answered(): void {
    this.problem = undefined;
    super.answered();
    this.askModelIfAutomatic();
  }

  private askModelIfAutomatic(): void {
    if (
      ownSetting("second_opinion.automatic") === true &&
      this.result.files.length > 0 &&
      !this.result.rerank?.applied
    ) {
      this.askModel(modelPauseMs);
    }
  }

  private async getOpinion(delayMs: number, token: vscode.CancellationToken): Promise<void> {
    const stopIfCancelled = () => {
      if (token.isCancellationRequested) {
        throw new vscode.CancellationError();
      }
    };
    await sleep(delayMs);
    const model = await chosenModel();
    stopIfCancelled();
    [this.asking, this.problem] = [model.name, undefined];
    this.changed.fire();

    const args = { ...((await this.question.updated()).args as GoalArgs), ...steeringArgs(this.steers) };
    const { rerank } = await this.server.execute("resolveGoal", { ...args, rerankRequest: true }, token);
    stopIfCancelled();
    if (!rerank?.messages) {
      throw new Error("there are too few files to choose among.");
    }
    const reply = await consult(model, rerank.messages, token);
    if (!reply.trim()) {
      throw new Error(`${model.name} said nothing.`);
    }
    const opinion = { rerankReply: reply, rerankModel: model.name };
    const result = await this.server.execute("resolveGoal", { ...args, ...opinion }, token);
    stopIfCancelled();
    this.result = result;
    this.opinion = result.rerank?.applied ? { args: opinion, precedents: precedentsOf(this.steers) } : undefined;
  }
}

function precedentsOf(steers: readonly Steer[]): string {
  return steeringArgs(steers).like?.join() ?? "";
}
