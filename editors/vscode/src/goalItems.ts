// How a goal's files look, in the quick pick and in the side view.

import { posix } from "node:path";
import * as vscode from "vscode";
import { doubtIcon, fileIcon, runnerUpIcon, symbolIcon } from "./icons";
import { type Choice, note, separator } from "./pick";
import type { Factors, GoalResult, Place, PlanResult, RankedFile, Ranking, RelatedFile } from "./protocol";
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

export function goalChoices(result: GoalResult): Choice<Place>[] {
  const files = result.files.map((file) => ({
    value: file,
    label: escapeIcons(posix.basename(file.path)),
    description: escapeIcons(dotted(score(file.confidence), folderOf(fullPath(file)), file.symbols[0]?.name)),
    detail: escapeIcons(file.explanation),
    ...(result.best_effort ? doubtIcon : fileIcon(file)),
  }));
  const runnersUp = runnersUpOf(result).map((file) => ({
    value: file,
    label: escapeIcons(posix.basename(file.path)),
    description: escapeIcons(dotted(score(file.confidence), folderOf(fullPath(file)), file.symbols[0]?.name)),
    ...runnerUpIcon,
  }));
  const related = result.related.map((file) => ({
    value: file,
    label: escapeIcons(posix.basename(file.path)),
    description: escapeIcons(dotted(folderOf(fullPath(file)), file.reason)),
    ...fileIcon(file),
  }));
  const warnings = result.warnings.map((warning) => note("warning", sentence(warning)));
  return [
    ...section(summary(result), files),
    ...section("", warnings),
    ...section("runners-up", runnersUp),
    ...section("related", related),
  ];
}

function section(label: string, items: Choice<Place>[]): Choice<Place>[] {
  return items.length > 0 ? [separator(label), ...items] : [];
}

export function goalRows(result: GoalResult): Row[] {
  const files = result.files.map((file, rank) => fileRow(file, result, rank === 0));
  const rows: Row[] = [{ ...heading(result.goal, result, "target"), ...parentOf(files, true) }];
  rows.push(...runnersUpRows(result, true));
  if (result.related.length > 0) {
    rows.push({
      label: "Related",
      description: count(result.related.length, "file"),
      iconPath: new vscode.ThemeIcon("references"),
      ...parentOf(result.related.map(relatedRow), true),
    });
  }
  return rows;
}

export function planRows(plan: PlanResult): Row[] {
  return plan.subgoals.map((step) => {
    const files = [...step.files.map((file) => fileRow(file, step, false)), ...runnersUpRows(step, false)];
    return { ...heading(step.title, step, step.done ? "pass" : "circle-large"), ...parentOf(files, !step.done) };
  });
}

/** The plan's own warnings. A step shows its best effort, or its lack of files, by itself. */
export function planMessage({ warnings, subgoals }: PlanResult): string {
  const all = Array.isArray(warnings) ? warnings.filter((warning) => typeof warning === "string") : [];
  return sentences(all.filter((warning) => !subgoals.some((step) => warning.startsWith(`${String(step.id)}: `))));
}

/** One row that holds the runners-up, if there are any. */
function runnersUpRows(ranking: Ranking, expanded: boolean): Row[] {
  const files = runnersUpOf(ranking).map((file) => ({ ...fileRow(file, ranking, false), ...runnerUpIcon }));
  const group = {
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

function fileRow(file: RankedFile, ranking: Ranking, expanded: boolean): Row {
  const symbols = file.symbols
    .filter((symbol) => score(symbol.score) !== score(0))
    .map((symbol) => {
      const { name, owner } = splitName(symbol.name);
      return {
        label: name,
        description: dotted(score(symbol.score), owner),
        tooltip: symbol.name,
        command: openCommand({ uri: file.uri, line: symbol.line }),
        ...symbolIcon({ id: symbol.id, kind: owner && symbol.id.startsWith("fn:") ? "method" : "" }),
      };
    });
  return {
    label: posix.basename(file.path),
    description: dotted(score(file.confidence), folderOf(fullPath(file))),
    tooltip: breakdown(file, ranking),
    command: openCommand(file),
    ...(ranking.best_effort ? doubtIcon : fileIcon(file)),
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

function breakdown(file: RankedFile, { best_effort, weights }: Ranking): vscode.MarkdownString {
  const lines = [
    `**${escapeMarkdown(fullPath(file))}**`,
    "",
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
