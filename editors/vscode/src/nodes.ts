import { posix, relative, sep } from "node:path";
import * as vscode from "vscode";
import { everywhere, nameAtCursor, open } from "./editor";
import { fileIcon, symbolIcon } from "./icons";
import { type Choice, note, pickAndOpen } from "./pick";
import type { CodeNode, Dependencies, DependencyArgs, Edge, NodeArgs, NodeResult, Site } from "./protocol";
import type { Server } from "./server";
import { count, dotted, escapeIcons, folderOf, fullPath, inform, sentences, splitName } from "./text";
import { openCommand, parentOf, type Row, Tree } from "./tree";

const viewId = "sextant.dependencies";
const namePlaceholder = "A name, a qualified name or a path";

/** More matches than anyone reads through. A longer name narrows the list. */
const maxMatches = 200;

/** How many rows of a list are asked ahead whether they unfold to anything, at a request each. */
const maxLookahead = 30;

/** What each end of an edge is to the other. */
const roleNames: Record<Edge["kind"], { from: string; to: string }> = {
  imports: { from: "importer", to: "imported" },
  calls: { from: "caller", to: "called" },
  inherits: { from: "subtype", to: "supertype" },
  uses: { from: "user", to: "used" },
  implements: { from: "implementation", to: "implemented" },
};

/** The commands about names, and the side view of dependencies. */
export class Nodes implements vscode.Disposable {
  private readonly view = new Tree(viewId);
  private shown: { node: CodeNode; directions: Direction[] } | undefined;

  constructor(private readonly server: Server) {}

  /** Jumps to the best match for a name, which starts as the one at the cursor. */
  async goToTyped(): Promise<void> {
    const reference = await vscode.window.showInputBox({
      title: "Go to Node (prefer source)",
      placeHolder: namePlaceholder,
      value: nameAtCursor(),
    });
    if (reference) {
      await this.goTo({ ...everywhere(), reference, strategy: "prefer-source" });
    }
  }

  async goToCursor(): Promise<void> {
    const reference = nameAtCursor();
    await (reference ? this.goTo({ ...everywhere(), reference, strategy: "prefer-source" }) : this.goToTyped());
  }

  async goTo(args: NodeArgs): Promise<void> {
    const result = await this.server.execute("gotoNode", args);
    if (result.ambiguous && (!result.node || result.strategy === "interactive")) {
      await this.choose(result.reference);
    } else if (result.node) {
      await open(result.node);
      if (result.ambiguous) {
        const hint = `The best of ${result.total} matches. Go to Node (choose) lists them.`;
        vscode.window.setStatusBarMessage(hint, 5000);
      }
    } else {
      inform(noMatch(result));
    }
  }

  /** Lists the matches for a name as it is typed, and opens the chosen one. */
  choose(text = nameAtCursor(), title = "Go to Node (choose)"): Promise<CodeNode | undefined> {
    const target = everywhere();
    return pickAndOpen<CodeNode>({
      title,
      placeholder: namePlaceholder,
      text,
      changes: this.server.onDidChange,
      items: async (reference, token) => {
        const result = await this.server.execute(
          "gotoNode",
          { ...target, reference, strategy: "prefer-source", limit: maxMatches - 1 },
          token,
        );
        return nodeChoices(result);
      },
    });
  }

  /** Shows the graph around a chosen name. */
  async showChosenDependencies(): Promise<void> {
    const file = vscode.window.activeTextEditor?.document.uri;
    const text = nameAtCursor() ?? (file && vscode.workspace.asRelativePath(file, false));
    const node = await this.choose(text, "Show Dependencies and Dependents");
    if (node) {
      await this.showBothWays(node);
    }
  }

  /** Shows the graph around a file of the explorer. */
  async showFileDependencies(file: vscode.Uri): Promise<void> {
    const uri = file.toString();
    // Ids start at the top of the git work tree, which may be above the workspace folder.
    const { root } = await this.server.execute("status", { uri });
    const path = relative(root, file.fsPath).replaceAll(sep, "/");
    const { node } = await this.server.execute("gotoNode", { uri, reference: `mod:${path}` });
    if (node) {
      await this.showBothWays(node);
    } else {
      inform(`${path} is not indexed. Sextant: Show Status lists the skipped files.`);
    }
  }

  /** Shows one direction of the graph, as a lens asks. */
  async showDependencies(args: DependencyArgs): Promise<void> {
    const result = await this.server.execute("gotoNode", { uri: args.uri, reference: args.reference });
    if (result.node) {
      await this.show(result.node, [args]);
    } else {
      inform(noMatch(result));
    }
  }

  async refresh(): Promise<void> {
    if (!this.shown) {
      return;
    }
    const { node, directions } = this.shown;
    const result = await this.server.execute("gotoNode", { uri: node.uri, reference: node.id });
    if (result.node?.id === node.id) {
      await this.show(result.node, directions);
    } else {
      inform(`${qualifiedName(node)} is no longer in ${fullPath(node)}.`);
    }
  }

  dispose(): void {
    this.view.dispose();
  }

  private showBothWays(node: CodeNode): Promise<void> {
    return this.show(node, [{ reverse: false }, { reverse: true }]);
  }

  private async show(node: CodeNode, directions: Direction[]): Promise<void> {
    const groups = directions.map(async (direction): Promise<Row> => {
      const graph = await this.graphOf(node, direction);
      const rows = await this.rowsOf(graph, direction);
      return {
        label: direction.testsOnly ? "Tests" : direction.reverse ? "Dependents" : "Dependencies",
        description: describeCount(graph),
        iconPath: new vscode.ThemeIcon(direction.reverse ? "call-incoming" : "call-outgoing"),
        ...parentOf(rows, true),
      };
    });
    const progress = { location: vscode.ProgressLocation.Window, title: "Sextant" };
    const rows = await vscode.window.withProgress(progress, () => Promise.all(groups));
    this.shown = { node, directions };
    this.view.set(rows, { description: qualifiedName(node) });
    await this.view.reveal();
  }

  private graphOf(node: CodeNode, { reverse, testsOnly }: Direction): Promise<Dependencies> {
    return this.server.execute("dependencies", { uri: node.uri, reference: node.id, reverse, testsOnly });
  }

  /** The nodes one edge away, and the possible uses. Each node unfolds to its own, in the same direction. */
  private async rowsOf(graph: Dependencies, { reverse }: Direction): Promise<Row[]> {
    const edgesOf = new Map<string, Edge[]>();
    for (const edge of graph.edges) {
      const far = reverse ? edge.from : edge.to;
      edgesOf.set(far, [...(edgesOf.get(far) ?? []), edge]);
    }
    const linked = graph.nodes.filter((far) => edgesOf.has(far.id));
    const rows = await Promise.all(
      linked.map((far, i) => this.rowOf(far, edgesOf.get(far.id) ?? [], reverse, i < maxLookahead)),
    );
    return graph.possible.length > 0 ? [...rows, possibleRow(graph, rows.length === 0)] : rows;
  }

  private async rowOf(far: CodeNode, edges: Edge[], reverse: boolean | undefined, lookAhead: boolean): Promise<Row> {
    // A dependent opens at its first use, and a dependency at its definition.
    const [use, ...laterUses] = reverse ? linesOf(edges) : [];
    const place = use ?? far;
    const command = openCommand(place);
    const laterRows = laterUses.map(laterUseRow);
    const unfold = async () => {
      const rows = [...laterRows, ...(await this.rowsOf(await this.graphOf(far, { reverse }), { reverse }))];
      return rows.length > 0 ? rows : [{ label: "", description: reverse ? "no dependents" : "no dependencies" }];
    };
    const isLeaf = lookAhead && laterRows.length === 0 && isEmpty(await this.graphOf(far, { reverse }));
    const { name, owner } = isFile(far) ? { name: far.name, owner: "" } : splitName(qualifiedName(far));
    const roles = [...new Set(edges.map((edge) => roleOf(edge, reverse)))];
    return {
      label: name,
      description: dotted(
        owner,
        isFile(far) && folderOf(far.path),
        (use !== undefined || !isFile(far)) && lineOf(place),
        ...roles,
        laterUses.length > 0 && `${laterUses.length + 1} lines`,
      ),
      tooltip: `${qualifiedName(far)}\n${fullPath(place)}\n${roles.join(", ")}`,
      command,
      ...nodeIcon(far),
      ...parentOf(isLeaf ? [] : unfold, false),
    };
  }
}

function isEmpty({ edges, possible }: Dependencies): boolean {
  return edges.length === 0 && possible.length === 0;
}

function describeCount({ edges, nodes, possible }: Dependencies): string {
  if (edges.length === 0) {
    return possible.length > 0 ? "none certain" : "none";
  }
  const isRecursive = edges.some((edge) => edge.from === edge.to);
  return String(isRecursive ? nodes.length : nodes.length - 1);
}

function roleOf({ kind, through }: Edge, reverse?: boolean): string {
  const role = roleNames[kind][reverse ? "from" : "to"];
  return through ? `${role} through ${qualifiedName(through)}` : role;
}

/** The folders are left to the tooltip, since they would push the rest out of the view. */
function lineOf(site: Site): string {
  return `${posix.basename(site.path)}:${site.line}`;
}

/** One site for each line on which the edges are written, in order. */
function linesOf(edges: Edge[]): Site[] {
  const sites = edges.flatMap((edge) => edge.sites).sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  return sites.filter((site, i) => site.line !== sites[i - 1]?.line || site.path !== sites[i - 1]?.path);
}

function laterUseRow(site: Site): Row {
  const iconPath = new vscode.ThemeIcon("location");
  return { label: "Also at", description: lineOf(site), tooltip: fullPath(site), iconPath, command: openCommand(site) };
}

function possibleRow({ possible, more_possible }: Dependencies, expanded: boolean): Row {
  const rows = possible.map(
    (use): Row => ({
      label: use.text || "(not shown: the file may hold secrets)",
      description: lineOf(use),
      tooltip: `${fullPath(use)}\n${use.text}`,
      command: openCommand(use),
    }),
  );
  return {
    label: "Possible uses",
    description: `${possible.length}${more_possible > 0 ? `, and up to ${more_possible} more` : ""}`,
    tooltip: "These places spell the name, but scope and imports do not tell what they mean.",
    iconPath: new vscode.ThemeIcon("question"),
    ...parentOf(rows, expanded),
  };
}

type Direction = Pick<DependencyArgs, "reverse" | "testsOnly">;

function isFile(node: CodeNode): boolean {
  return node.id.startsWith("mod:");
}

function nodeIcon(node: CodeNode) {
  return isFile(node) ? fileIcon(node) : symbolIcon(node);
}

/** A method with its type, as the id has it. */
function qualifiedName(node: CodeNode): string {
  return node.id.split(`:${node.path}:`)[1]?.replace(/#\d+$/, "") ?? node.name;
}

function whereabouts(node: CodeNode): string {
  return isFile(node) ? folderOf(fullPath(node)) : `${fullPath(node)}:${node.line}`;
}

function nodeChoices(result: NodeResult): Choice<CodeNode>[] {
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

function noMatch({ reference, suggestions, warnings }: NodeResult): string {
  const hint = suggestions?.length ? ` Did you mean ${suggestions.join(", ")}?` : "";
  return `Nothing is named "${reference}".${hint} ${sentences(warnings)}`.trimEnd();
}
