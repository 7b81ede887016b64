import { relative, sep } from "node:path";
import * as vscode from "vscode";
import { activeTarget, nameAtCursor, open } from "./editor";
import { fileIcon, symbolIcon } from "./icons";
import { type Choice, note, pickAndOpen } from "./pick";
import type { CodeNode, Dependencies, DependencyArgs, Edge, NodeArgs, NodeResult, Site } from "./protocol";
import type { Server } from "./server";
import { dotted, escapeIcons, folderOf, inform } from "./text";
import { openCommand, parentOf, type Row, Tree } from "./tree";

const namePlaceholder = "A name, a qualified name or a path";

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
  private readonly view = new Tree("sextant.dependencies");

  constructor(private readonly server: Server) {}

  /** Jumps to the best match for a name, which starts as the one at the cursor. */
  async goToTyped(): Promise<void> {
    const reference = await vscode.window.showInputBox({
      title: "Go to Node (prefer source)",
      placeHolder: namePlaceholder,
      value: nameAtCursor(),
    });
    if (reference) {
      await this.goTo({ ...activeTarget(), reference, strategy: "prefer-source" });
    }
  }

  async goToCursor(): Promise<void> {
    const reference = nameAtCursor();
    await (reference ? this.goTo({ ...activeTarget(), reference, strategy: "prefer-source" }) : this.goToTyped());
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
    const target = activeTarget();
    return pickAndOpen<CodeNode>({
      title,
      placeholder: namePlaceholder,
      text,
      items: async (reference, token) => {
        const result = await this.server.execute(
          "gotoNode",
          { ...target, reference, strategy: "prefer-source" },
          token,
        );
        return result.node ? [result.node, ...result.alternatives].map(nodeChoice) : [note("info", noMatch(result))];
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

  dispose(): void {
    this.view.dispose();
  }

  private showBothWays(node: CodeNode): Promise<void> {
    return this.show(node, [{ reverse: false }, { reverse: true }]);
  }

  private async show(node: CodeNode, directions: Direction[]): Promise<void> {
    const groups = directions.map(async (direction): Promise<Row> => {
      const graph = await this.graphOf(node, direction);
      const rows = this.rowsOf(graph, direction);
      return {
        label: direction.testsOnly ? "Tests" : direction.reverse ? "Dependents" : "Dependencies",
        description: describeCount(graph),
        iconPath: new vscode.ThemeIcon(direction.reverse ? "call-incoming" : "call-outgoing"),
        ...parentOf(rows, true),
      };
    });
    this.view.set(await Promise.all(groups), { description: node.name });
    await this.view.reveal();
  }

  private graphOf(node: CodeNode, { reverse, testsOnly }: Direction): Promise<Dependencies> {
    return this.server.execute("dependencies", { uri: node.uri, reference: node.id, reverse, testsOnly });
  }

  /** The nodes one edge away, and the possible uses. Each node unfolds to its own, in the same direction. */
  private rowsOf(graph: Dependencies, { reverse }: Direction): Row[] {
    const edgesOf = new Map<string, Edge[]>();
    for (const edge of graph.edges) {
      const far = reverse ? edge.from : edge.to;
      edgesOf.set(far, [...(edgesOf.get(far) ?? []), edge]);
    }
    const rows = graph.nodes.flatMap((far): Row[] => {
      const edges = edgesOf.get(far.id);
      if (!edges) {
        return [];
      }
      // A dependent opens at its first use, and a dependency at its definition.
      const [use, ...laterUses] = reverse ? linesOf(edges) : [];
      const unfold = async () => [
        ...laterUses.map(laterUseRow),
        ...this.rowsOf(await this.graphOf(far, { reverse }), { reverse }),
      ];
      return [
        {
          label: qualifiedName(far),
          description: dotted(
            use ? lineOf(use) : whereabouts(far),
            ...new Set(edges.map((edge) => roleOf(edge, reverse))),
            laterUses.length > 0 && `${laterUses.length + 1} lines`,
          ),
          tooltip: far.id,
          command: openCommand(use ?? far),
          ...nodeIcon(far),
          ...parentOf(unfold, false),
        },
      ];
    });
    return graph.possible.length > 0 ? [...rows, possibleRow(graph, rows.length === 0)] : rows;
  }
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

function lineOf(site: Site): string {
  return `${site.path}:${site.line}`;
}

/** One site for each line on which the edges are written, in order. */
function linesOf(edges: Edge[]): Site[] {
  const sites = edges.flatMap((edge) => edge.sites).sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  return sites.filter((site, i) => site.line !== sites[i - 1]?.line || site.path !== sites[i - 1]?.path);
}

function laterUseRow(site: Site): Row {
  return { label: `Also at ${lineOf(site)}`, iconPath: new vscode.ThemeIcon("location"), command: openCommand(site) };
}

function possibleRow({ possible, more_possible }: Dependencies, expanded: boolean): Row {
  const rows = possible.map(
    (use): Row => ({
      label: use.text || "(not shown: the file may hold secrets)",
      description: lineOf(use),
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
  return isFile(node) ? folderOf(node.path) : `${node.path}:${node.line}`;
}

function nodeChoice(node: CodeNode): Choice<CodeNode> {
  return {
    value: node,
    label: escapeIcons(qualifiedName(node)),
    description: escapeIcons(dotted(whereabouts(node), node.is_test && "test")),
    ...nodeIcon(node),
  };
}

function noMatch({ reference, suggestions }: NodeResult): string {
  const hint = suggestions?.length ? ` Did you mean ${suggestions.join(", ")}?` : "";
  return `Nothing is named "${reference}".${hint}`;
}
