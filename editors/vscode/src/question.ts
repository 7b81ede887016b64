// A goal or a plan that the side view can ask again.

import * as vscode from "vscode";
import { excerpt, wholeOf } from "./editor";
import { Gone, Mark } from "./mark";
import type { GoalArgs, PlanArgs } from "./protocol";

export class Question {
  private readonly mark: Mark | undefined;

  /** If the question is a whole document, so is whatever that document becomes. */
  constructor(
    readonly args: GoalArgs | PlanArgs,
    private readonly isWholeDocument = false,
  ) {
    if (args.origin) {
      const { start, end } = args.origin.range;
      const range = new vscode.Range(start.line, start.character, end.line, end.character);
      this.mark = new Mark(vscode.Uri.parse(args.origin.uri), range);
    }
  }

  /** The question as it is written now. */
  async updated(): Promise<Question> {
    if (!this.mark) {
      return this;
    }
    const document = await this.mark.document();
    const range = this.isWholeDocument ? undefined : await this.mark.rangeIn(document);
    const { text, origin } = range ? excerpt(document, document.validateRange(range)) : wholeOf(document);
    const args = { ...this.args, uri: origin.uri, origin };
    if (args.reread) {
      return new Question(args); // the server tells a goal from its comment
    }
    if (!text.trim() || (range && (await this.mark.isDeletedIn(document)))) {
      throw new Gone(`The text that was resolved is no longer in ${vscode.workspace.asRelativePath(document.uri)}.`);
    }
    return new Question("goal" in args ? { ...args, goal: text } : { ...args, text }, this.isWholeDocument);
  }
}
