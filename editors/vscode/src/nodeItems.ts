// How nodes and their edges look, in the quick pick and in the side view.

import { posix } from "node:path";
import * as vscode from "vscode";
import { fileIcon, symbolIcon } from "./icons";
import { type Choice, note } from "./pick";
import type { CodeNode, Dependencies, Edge, NodeResult, Site } from "./protocol";
import { count, dotted, escapeIcons, folderOf, fullPath, sentences, splitName } from "./text";
import { openCommand, parentOf, type Row } from "./tree";

/** What each end of an edge is to the other. */
const roleNames: Record<Edge["kind"], { from: string; to: string }> = {
  imports: { from: "importer", to: "imported" },
  calls: { from: "caller", to: "called" },
  inherits: { from: "subtype", to: "supertype" },
  uses: { from: "user", to: "used" },
  implements: { from: "implementation", to: "implemented" },
  requests: { from: "client", to: "requested" },
  renders: { from: "renderer", to: "rendered" },
  reads: { from: "reader", to: "read" },
  dispatches: { from: "entry", to: "handler" },
  names: { from: "referrer", to: "named" },
};

export function isEmpty({ edges, possible, spellings }: Dependencies): boolean {
  return edges.length === 0 && possible.length === 0 && spellings.length === 0;
}

export function describeCount({ edges, nodes, possible }: Dependencies): string {
  if (edges.length === 0) {
    return possible.length > 0 ? "none certain" : "none";
  }
  const isRecursive = edges.some((edge) => edge.from === edge.to);
  return String(isRecursive ? nodes.length : nodes.length - 1);
}

export function roleOf({ kind, through }: Edge, reverse?: boolean): string {
  const role = roleNames[kind][reverse ? "from" : "to"];
  return through ? `${role} through ${qualifiedName(through)}` : role;
}

/** The folders are left to the tooltip, since they would push the rest out of the view. */
export function lineOf(site: Site): string {
  return `${posix.basename(site.path)}:${site.line}`;
}

/** One site for each line on which the edges are written, in order. */
export function linesOf(edges: Edge[]): Site[] {
  const sites = edges.flatMap((edge) => edge.sites).sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  return sites.filter((site, i) => site.line !== sites[i - 1]?.line || site.path !== sites[i - 1]?.path);
}

export function laterUseRow(site: Site): Row {
  const iconPath = new vscode.ThemeIcon("location");
  return { label: "Also at", description: lineOf(site), tooltip: fullPath(site), iconPath, command: openCommand(site) };
}

export function possibleRow({ possible, more_possible }: Dependencies, expanded: boolean): Row {
  const rows = possible.map((use): Row => ({
    label: use.text || "(not shown: the file may hold secrets)",
    description: lineOf(use),
    tooltip: `${fullPath(use)}\n${use.text}`,
    command: openCommand(use),
  }));
  return {
    label: "Possible uses",
    description: `${possible.length}${more_possible > 0 ? `, and up to ${more_possible} more` : ""}`,
    tooltip: "These places spell the name, but scope and imports do not tell what they mean.",
    iconPath: new vscode.ThemeIcon("question"),
    ...parentOf(rows, expanded),
  };
}

export function spellingsRow({ spellings, more_spellings, unsearched_files }: Dependencies): Row {
  const rows = spellings.map((found): Row => ({
    label: found.text || found.spelling,
    description: lineOf(found),
    tooltip: `${fullPath(found)}\n${found.text}`,
    command: openCommand(found),
  }));
  return {
    label: "Spellings",
    description: dotted(
      `${spellings.length}${more_spellings > 0 ? `, and ${more_spellings} more` : ""}`,
      unsearched_files > 0 && `${count(unsearched_files, "file")} not searched`,
    ),
    tooltip: "These places have the same words in another style or language.",
    iconPath: new vscode.ThemeIcon("whole-word"),
    ...parentOf(rows, false),
  };
}

export function isFile(node: CodeNode): boolean {
  return node.id.startsWith("mod:");
}

export function nodeIcon(node: CodeNode) {
  return isFile(node) ? fileIcon(node) : symbolIcon(node);
}

/** A method with its type, as the id has it. */
export function qualifiedName(node: CodeNode): string {
  return node.id.split(`:${node.path}:`)[1]?.replace(/#\d+$/, "") ?? node.name;
}

export function nameAndOwner(node: CodeNode): { name: string; owner: string } {
  return isFile(node) ? { name: node.name, owner: "" } : splitName(qualifiedName(node));
}

function whereabouts(node: CodeNode): string {
  return isFile(node) ? folderOf(fullPath(node)) : `${fullPath(node)}:${node.line}`;
}

export function nodeChoices(result: NodeResult): Choice<CodeNode>[] {
  if (!result.node) {
    return [note("info", noMatch(result))];
  }
  const choices = [result.node, ...result.alternatives].map(nodeChoice);
  const more = result.total - choices.length;
  return more > 0 ? [...choices, note("ellipsis", `${count(more, "more result")}. Type more of the name.`)] : choices;
}

function nodeChoice(node: CodeNode): Choice<CodeNode> {
  return {
    value: node,
    label: escapeIcons(qualifiedName(node)),
    description: escapeIcons(dotted(whereabouts(node), node.is_test && "test")),
    ...nodeIcon(node),
  };
}

export function goneMessage(node: CodeNode): string {
  return `${qualifiedName(node)} is no longer in ${fullPath(node)}.`;
}

export function noMatch({ reference, suggestions, warnings }: NodeResult): string {
  const hint = suggestions?.length ? ` Did you mean ${suggestions.join(", ")}?` : "";
  return `Nothing is named "${reference}".${hint} ${sentences(warnings)}`.trimEnd();
}
