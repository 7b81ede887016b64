// The server's commands, as docs/protocol.md describes them. Lines count from 1.

import type { Position, Range } from "vscode-languageclient";
import type { CodeMap } from "../picture/messages";

/** Where something is. Without a line, it is the whole file. */
export interface Place {
  uri: string;
  /** Where a path starts, if there are several workspace folders. */
  folder?: string;
  line?: number;
  range?: Range;
}

export interface Factors {
  semantic: number;
  structural: number;
  recency: number;
  type_relevance: number;
}

export interface RankedSymbol {
  name: string;
  id: string;
  line: number;
  end_line: number;
  score: number;
}

export interface RankedFile extends Place {
  path: string;
  confidence: number;
  explanation: string;
  factors: Factors;
  evidence: string[];
  symbols: RankedSymbol[];
  /** Set for a file that a language model chose. The reason is the model's own text. */
  model_choice?: { rank: number; reason: string };
  /** The file's place before a second opinion, from 1. */
  local_rank?: number;
}

export interface RelatedFile extends Place {
  path: string;
  reason: string;
}

/** The files for a goal or for one step of a plan. */
export interface Ranking {
  change_type: string;
  best_effort: boolean;
  files: RankedFile[];
  /** The next best files, all below the threshold. A JSON plan may use the key for its own ends. */
  runners_up?: unknown;
  weights?: Factors;
  rerank?: { model?: string; applied?: boolean; messages?: { content: string }[] };
}

export interface GoalResult extends Ranking {
  goal: string;
  warnings: string[];
  related: RelatedFile[];
  steering?: Steering[];
}

/** Something that narrows or leads an answer. */
export interface Steering {
  kind: "scope" | "exclude" | "like" | "not";
  value: string;
  /** It was read from the goal's words, and was no argument. */
  from_goal: boolean;
  description: string;
}

export interface PlanResult {
  goal: string;
  subgoals: (Ranking & { id: string | number; title: string; done?: boolean })[];
  /** A JSON plan has only what its author wrote here. */
  warnings?: unknown;
  steering?: unknown;
}

export interface CodeNode extends Place {
  id: string;
  name: string;
  kind: string;
  path: string;
  line: number;
  is_test: boolean;
}

export interface NodeResult {
  reference: string;
  strategy: string;
  ambiguous: boolean;
  node: CodeNode | null;
  alternatives: CodeNode[];
  total: number;
  /** How many matches are of the best kind, and whether the limit cut those short. */
  equal: number;
  more_equal: boolean;
  suggestions?: string[];
  warnings: string[];
}

/** Where a name is written. */
export interface Site extends Place {
  path: string;
  line: number;
}

export interface Edge {
  from: string;
  to: string;
  kind:
    | "imports"
    | "calls"
    | "inherits"
    | "uses"
    | "implements"
    | "requests"
    | "renders"
    | "reads"
    | "dispatches"
    | "names";
  /** The method that `from` names, which `to` implements or overrides. */
  through?: CodeNode;
  sites: [Site, ...Site[]];
}

export interface Dependencies {
  /** What the reference was taken to mean. */
  node: CodeNode | null;
  nodes: CodeNode[];
  edges: Edge[];
  /** The text is empty in a file that may hold secrets. */
  possible: (Site & { text: string })[];
  /** At most how many possible uses were left out. */
  more_possible: number;
  /** The lines that have the name in another style or language. */
  spellings: (Site & { spelling: string; text: string })[];
  /** How many spellings were left out, and how many files were not searched for them. */
  more_spellings: number;
  unsearched_files: number;
  /** The shortest ways, if those were asked for, as indexes into `edges`. */
  ways?: number[][];
  more_ways?: number;
  /** Whether a path leads the other way, if one was asked for and there is none. */
  reverse_exists?: boolean;
  warnings: string[];
}

export interface ContextPack {
  budget: number;
  used: number;
  tiers: { items: { path: string }[] }[];
  markdown: string;
  warnings: string[];
}

/** A fault in the settings. Only one in `.sextant.toml` has a place. */
export interface Problem extends Partial<Place> {
  message: string;
}

/** What the notification `sextant/changed` holds. */
export interface Change {
  folder?: string;
  problems: Problem[];
}

export interface Status {
  root: string;
  git: boolean;
  /** The branch that others most likely start from, if there is one. */
  trunk?: string;
  files: number;
  languages: Record<string, number>;
  cache: { dir: string; bytes: number };
  /** Empty if there is none. */
  model: string;
  skipped: (Place & { path: string; reason: string })[];
}

export interface ChangedFile extends Place {
  path: string;
  line: number;
  status: string;
  symbols: { name: string; line: number; status: string }[];
}

/** A companion or a test. */
export interface NeededFile extends Place {
  path: string;
  confidence: number;
  evidence: string[];
  symbols: { name: string; line: number }[];
}

export interface Dependent extends Place {
  path: string;
  /** Empty at the top level of a file. */
  name: string;
  broken: boolean;
  possibly_broken: boolean;
  evidence: string;
  sites: { line: number; range: Range }[];
}

export interface ImpactResult {
  changed: ChangedFile[];
  companions: NeededFile[];
  tests: NeededFile[];
  dependents: Dependent[];
  warnings: string[];
}

/** Any file or folder; it picks the workspace folder. */
export interface Target {
  uri?: string;
  /** Look in the other folders too. */
  allFolders?: boolean;
}

/** Where a goal is written, so that it does not find itself. */
export interface Origin {
  uri: string;
  range: Range;
}

/** The URIs of the files to leave out, and of those that set a precedent. */
export interface SteeringArgs {
  exclude?: string[];
  like?: string[];
}

/** Asks for the messages to give a language model, or hands over its reply. */
export interface RerankArgs {
  rerankRequest?: boolean;
  rerankReply?: string;
  rerankModel?: string;
}

export interface GoalArgs extends Target, SteeringArgs {
  goal: string;
  origin?: Origin;
  /** The server reads the goal again from around its origin. */
  reread?: boolean;
}

export interface PlanArgs extends Target, SteeringArgs {
  text: string;
  origin?: Origin;
  reread?: boolean;
}

export interface NodeArgs extends Target {
  reference?: string;
  /** A cursor in the document at `uri`, whose name stands in for the reference. */
  position?: Position;
  strategy?: string;
  limit?: number;
}

export interface DependencyArgs extends NodeArgs {
  reverse?: boolean;
  testsOnly?: boolean;
  /** Asks for the shortest ways to this node. */
  to?: string;
}

export interface ImpactArgs extends Target {
  base?: string;
}

/** Each command's argument and result, by its name without the `sextant.` prefix. */
export interface Commands {
  resolveGoal: [GoalArgs & RerankArgs, GoalResult];
  resolvePlan: [PlanArgs & { ifPlan: boolean }, PlanResult | null];
  impact: [ImpactArgs, ImpactResult];
  gotoNode: [NodeArgs, NodeResult];
  completeNode: [Target & { prefix: string }, { nodes: CodeNode[] }];
  dependencies: [DependencyArgs, Dependencies];
  buildContext: [GoalArgs & { plan?: boolean }, ContextPack];
  map: [{ path?: string; budget: number }, CodeMap & { uri: string }];
  status: [Target, Status];
  reindex: [Target, Status];
  pullModel: [Target, Status];
}
