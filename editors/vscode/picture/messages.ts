// What the extension and the picture say to each other. Paths start at the root of the
// map's workspace, which is ".". The picture never sees a URI, and cannot ask for one.

export interface Line {
  path: string;
  line: number;
}

export interface Area {
  path: string;
  is_file: boolean;
  files: number;
  bytes: number;
  languages: string[];
  /** A quotation from a README or a comment. */
  purpose?: Line & { text: string };
}

export interface Definition extends Line {
  name: string;
  kind: string;
  /** How many other files use it. */
  users: number;
}

export interface Part extends Area {
  /** Other parts lie below this one, and it holds only what they leave. */
  rest: boolean;
  commits: number;
  /** Paths from its own. That of a folder ends in "/". */
  contents: string[];
  more_contents: number;
  definitions: Definition[];
  /** The strongest first. A path may lie outside the map. */
  uses: { path: string; files: number }[];
}

/** The result of `sextant.map`. */
export interface CodeMap extends Area {
  commits: number;
  parts: Part[];
  aside: { role: string; files: number; paths: string[] }[];
  entry_points: (Line & { name: string; kind: string; why: string })[];
  routes: (Line & { prefix: string; count: number; methods: string[] })[];
  outline: (Definition & { depth: number; used_by: string[] })[];
  omitted: Record<string, number>;
  warnings: string[];
}

export interface Marks {
  /** The title of the goal or plan in the side view. */
  title: string;
  goal: Line[];
  change: Line[];
}

export type ToPicture =
  | { type: "map"; map: CodeMap; root: string }
  | { type: "marks"; marks: Marks }
  | { type: "busy" }
  | { type: "failure"; message: string };

export type FromPicture = { type: "ready" } | { type: "zoom"; path: string } | ({ type: "open" } & Line);
