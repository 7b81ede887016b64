// How the ways from one node to another look in the side view.

import * as vscode from "vscode";
import { lineOf, nameAndOwner, nodeIcon, qualifiedName } from "./nodeItems";
import type { CodeNode, Dependencies, Edge } from "./protocol";
import { count, dotted, fullPath } from "./text";
import { openCommand, parentOf, type Row } from "./tree";

/** A row for each way, which holds its nodes. Each opens where it leads on to the next. */
export function pathRows({ edges, nodes, ways = [], more_ways = 0 }: Dependencies): Row[] {
  const rowOf = (id: string | undefined, onward?: Edge) =>
    nodes.filter((node) => node.id === id).map((node) => stepRow(node, onward));
  const rows = ways.map((way, i): Row => {
    const steps = way.flatMap((index) => edges[index] ?? []);
    return {
      label: ways.length > 1 ? `Way ${i + 1}` : "Way",
      description: count(steps.length, "step"),
      iconPath: new vscode.ThemeIcon("type-hierarchy-sub"),
      ...parentOf([...steps.flatMap((edge) => rowOf(edge.from, edge)), ...rowOf(steps.at(-1)?.to)], true),
    };
  });
  return more_ways > 0 ? [...rows, { label: "", description: `and ${count(more_ways, "other")} as short` }] : rows;
}

function stepRow(node: CodeNode, onward?: Edge): Row {
  const { name, owner } = nameAndOwner(node);
  const place = onward?.sites[0] ?? node;
  const through = onward?.through && `through ${qualifiedName(onward.through)}`;
  return {
    label: name,
    description: dotted(onward && `${onward.kind} ↓`, through, owner, lineOf(place)),
    tooltip: `${qualifiedName(node)}\n${fullPath(place)}`,
    command: openCommand(place),
    ...nodeIcon(node),
  };
}
