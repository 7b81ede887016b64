// How a goal's files look, in the quick pick and in the side view.

import { posix } from "node:path";
import * as vscode from "vscode";
import { doubtIcon, fileIcon, modelIcon, runnerUpIcon, symbolIcon } from "./icons";
import type { GoalInquiry, Inquiry, PlanInquiry } from "./inquiry";
import { type Choice, note, separator } from "./pick";
import type { Factors, Place, PlanResult, RankedFile, Ranking, RelatedFile } from "./protocol";
import { steeringActions, steeringButtons, steeringChoices, steeringRows } from "./steeringItems";
import {
  count,
  dotted,
  escapeIcons,
  escapeMarkdown,
  folderOf,
  fullPath,
  sentence,
  sentences,
  splitName,
  titleOf,
} from "./text";
import { openCommand, parentOf, type Row } from "./tree";

const factorNames: [keyof Factors, string][] = [
  ["semantic", "Semantic"],
  ["structural", "Structural"],
  ["recency", "Recency"],
  ["type_relevance", "Type relevance"],
];

/** The files of a goal or of a step, with what the ids of their rows start with. */
interface List {
  ranking: Ranking;
  inquiry: Inquiry;
  id: string;
}

/** A score is not a probability, so never a percentage. */
function score(value: number): string {
  return value.toFixed(2);
}

function summary({ change_type, best_effort }: Ranking): string {
  return dotted(best_effort && "best effort", change_type !== "unknown" && change_type.replaceAll("_", " "));
}

function runnersUpOf({ runners_up }: Ranking): RankedFile[] {
  const listed = Array.isArray(runners_up) ? (runners_up as (Partial<RankedFile> | null)[]) : [];
  return listed.filter((file): file is RankedFile => file?.uri !== undefined && file.factors !== undefined);
}

export function goalChoices(inquiry: GoalInquiry): Choice<Place>[] {
  const { result } = inquiry;
  const ranked = (file: RankedFile) => ({
    value: file,
    label: escapeIcons(posix.basename(file.path)),
    description: escapeIcons(dotted(score(file.confidence), folderOf(fullPath(file)), file.symbols[0]?.name)),
    buttons: steeringButtons(inquiry, file),
  });
  const files = result.files.map((file) => ({
    ...ranked(file),
    detail: escapeIcons(modelReason(file, result) ?? file.explanation),
    ...rankedIcon(file, result),
  }));
  const runnersUp = runnersUpOf(result).map((file) => ({ ...ranked(file), ...runnerUpIcon }));
  const related = result.related.map((file) => ({
    value: file,
    label: escapeIcons(posix.basename(file.path)),
    description: escapeIcons(dotted(folderOf(fullPath(file)), file.reason)),
    ...fileIcon(file),
  }));
  const notes = [
    ...(inquiry.asking ? [note("loading~spin", askingMessage(inquiry.asking))] : []),
    ...warningsOf(inquiry).map((warning) => note("warning", warning)),
  ];
  return [
    ...section(summary(result), files),
    ...section("in force", steeringChoices(inquiry)),
    ...section("", notes),
    ...section("runners-up", runnersUp),
    ...section("related", related),
  ];
}

function askingMessage(model: string): string {
  return `Asking ${model} for a second opinion…`;
}

function warningsOf({ result, problem }: GoalInquiry): string[] {
  return [...result.warnings.map(sentence), ...(problem ? [problem] : [])];
}

/** What the side view says above a goal. */
export function goalMessage(inquiry: GoalInquiry): string {
  return warningsOf(inquiry).join(" ");
}

function modelReason({ model_choice }: RankedFile, { rerank }: Ranking): string | undefined {
  return model_choice && `Chosen by ${rerank?.model ?? "a model"}${model_choice.reason && `: ${model_choice.reason}`}`;
}

function rankedIcon(file: RankedFile, ranking: Ranking) {
  return file.model_choice ? modelIcon : ranking.best_effort ? doubtIcon : fileIcon(file);
}

function section(label: string, items: Choice<Place>[]): Choice<Place>[] {
  return items.length > 0 ? [separator(label), ...items] : [];
}

/** Rows have ids, so that a later answer to the same inquiry keeps the selection and the folding. */
export function goalRows(inquiry: GoalInquiry): Row[] {
  const { result, id, asking } = inquiry;
  const list = { ranking: result, inquiry, id };
  const files = result.files.map((file, rank) => fileRow(file, list, rank === 0));
  const goal = { ...heading(result.goal, result, asking ? "loading~spin" : "target"), ...parentOf(files, true), id };
  const rows: Row[] = [asking ? { ...goal, description: askingMessage(asking) } : goal];
  rows.push(...steeringRows(inquiry), ...runnersUpRows(list, true));
  if (result.related.length > 0) {
    const related = result.related.map((file) => ({ ...relatedRow(file), id: `${id} related ${file.uri}` }));
    rows.push({
      id: `${id} related`,
      label: "Related",
      description: count(related.length, "file"),
      iconPath: new vscode.ThemeIcon("references"),
      ...parentOf(related, true),
    });
  }
  return rows;
}

export function planRows(inquiry: PlanInquiry): Row[] {
  const steps = inquiry.result.subgoals.map((step, i) => {
    const list = { ranking: step, inquiry, id: `${inquiry.id} ${i}` };
    const files = [...step.files.map((file) => fileRow(file, list, false)), ...runnersUpRows(list, false)];
    const row = heading(step.title, step, step.done ? "pass" : "circle-large");
    return { ...row, ...parentOf(files, !step.done), id: list.id };
  });
  return [...steeringRows(inquiry), ...steps];
}

/** The plan's own warnings. A step shows its best effort, or its lack of files, by itself. */
export function planMessage({ warnings, subgoals }: PlanResult): string {
  const all = Array.isArray(warnings) ? warnings.filter((warning) => typeof warning === "string") : [];
  return sentences(all.filter((warning) => !subgoals.some((step) => warning.startsWith(`${String(step.id)}: `))));
}

/** One row that holds the runners-up, if there are any. */
function runnersUpRows(list: List, expanded: boolean): Row[] {
  const files = runnersUpOf(list.ranking).map((file) => ({ ...fileRow(file, list, false), ...runnerUpIcon }));
  const group = {
    id: `${list.id} runners-up`,
    label: "Runners-up",
    description: count(files.length, "file"),
    tooltip: "The next best files. None of them reached the confidence that a file needs.",
    iconPath: new vscode.ThemeIcon("list-ordered"),
  };
  return files.length > 0 ? [{ ...group, ...parentOf(files, expanded) }] : [];
}

function heading(goal: string, ranking: Ranking, icon: string): Row {
  return {
    label: titleOf(goal),
    description: ranking.files.length > 0 ? summary(ranking) : "no files match",
    tooltip: dotted(titleOf(goal), summary(ranking)),
    iconPath: new vscode.ThemeIcon(icon),
  };
}

function fileRow(file: RankedFile, { ranking, inquiry, id }: List, expanded: boolean): Row {
  const symbols = file.symbols
    .filter((symbol) => score(symbol.score) !== score(0))
    .map((symbol) => {
      const { name, owner } = splitName(symbol.name);
      return {
        id: `${id} ${file.uri} ${symbol.id}`,
        label: name,
        description: dotted(score(symbol.score), owner),
        tooltip: symbol.name,
        command: openCommand({ uri: file.uri, line: symbol.line }),
        ...symbolIcon({ id: symbol.id, kind: owner && symbol.id.startsWith("fn:") ? "method" : "" }),
      };
    });
  return {
    id: `${id} ${file.uri}`,
    label: posix.basename(file.path),
    description: dotted(score(file.confidence), folderOf(fullPath(file)), modelReason(file, ranking)),
    actions: steeringActions(inquiry, file),
    tooltip: breakdown(file, ranking),
    command: openCommand(file),
    ...rankedIcon(file, ranking),
    ...parentOf(symbols, expanded),
  };
}

function relatedRow(file: RelatedFile): Row {
  return {
    label: posix.basename(file.path),
    description: dotted(folderOf(fullPath(file)), file.reason),
    tooltip: `${fullPath(file)}\n${file.reason}`,
    command: openCommand(file),
    ...fileIcon(file),
  };
}

function breakdown(file: RankedFile, ranking: Ranking): vscode.MarkdownString {
  const { best_effort, weights } = ranking;
  const reason = modelReason(file, ranking);
  const lines = [
    `**${escapeMarkdown(fullPath(file))}**`,
    "",
    ...(reason ? [escapeMarkdown(reason), "", `Sextant itself ranks it number ${file.local_rank ?? "?"}.`, ""] : []),
    escapeMarkdown(file.explanation),
    "",
    "| Factor | Score | |",
    "|:--|--:|--:|",
    ...factorNames.map(
      ([key, name]) => `| ${name} | ${score(file.factors[key])} | ${weights ? `× ${score(weights[key])}` : ""} |`,
    ),
    `| **Confidence**${best_effort ? " (best effort)" : ""} | **${score(file.confidence)}** | |`,
    "",
    ...file.evidence.map((fact) => `- ${escapeMarkdown(fact)}`),
  ];
  return new vscode.MarkdownString(lines.join("\n"));
}
