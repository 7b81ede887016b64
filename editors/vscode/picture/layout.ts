// Places the boxes within their rows, and routes the arrows.

import ELK, { type ElkNode } from "elkjs/lib/elk.bundled.js";
import type { Part } from "./messages";
import { type Arrow, arrowsOf, mainArrows, rowsOf } from "./rows";

export const boxSize = { width: 164, height: 58 };
const gap = 18;
const rowHeight = boxSize.height + 30;

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Layout extends Size {
  corners: Map<Part, Point>;
  arrows: Arrow[];
  /** Only the main arrows have one. The others are drawn for the selected part alone. */
  routes: Map<Arrow, Point[]>;
}

/** The first way of placing boxes has the straighter lines, and the second is narrower. The earlier wins a tie. */
const placements = ["NETWORK_SIMPLEX", "SIMPLE"];

const elk = new ELK();

export function columnsIn(width: number): number {
  return Math.max(2, Math.floor(width / (boxSize.width + gap)));
}

/** How much a picture shrinks to fit. It scrolls instead where its text would be hard to read. */
export function scaleOf(picture: Size, room: Size): number {
  const [leastForWidth, leastForHeight] = [0.7, 0.8];
  const whole = room.height / picture.height;
  return Math.max(leastForWidth, Math.min(1, room.width / picture.width, whole >= leastForHeight ? whole : 1));
}

/** Lays the parts out so that they fit some room as well as may be. */
export async function layOut(parts: Part[], room: Size): Promise<Layout> {
  // Lines take room between the boxes, so the number of boxes in a row is found by trial.
  const columns = columnsIn(room.width);
  const trials = await Promise.all(
    placements.flatMap((placement) =>
      [columns, columns + 1, columns - 1].map((n) => layOutIn(parts, n, placement, room)),
    ),
  );
  const cost = ({ width, height }: Size) =>
    1 / Math.min(1, room.width / width, room.height / height) + Math.max(0, width / room.width - 1);
  return trials.reduce((best, trial) => (cost(trial) < cost(best) ? trial : best));
}

async function layOutIn(parts: Part[], columns: number, placement: string, room: Size): Promise<Layout> {
  const arrows = arrowsOf(parts);
  const main = mainArrows(arrows, { columns, rows: Math.floor((1.1 * room.height) / rowHeight) });
  const rows = rowsOf(main, columns);
  const { width = 0, height = 0, children = [], edges = [] } = await elk.layout(graphOf(rows, main, placement, room));

  const layout: Layout = { width, height, arrows, corners: new Map(), routes: new Map() };
  rows.flat().forEach((part, i) => layout.corners.set(part, { x: children[i]?.x ?? 0, y: children[i]?.y ?? 0 }));
  main.forEach((arrow, i) => {
    for (const { startPoint, bendPoints = [], endPoint } of edges[i]?.sections ?? []) {
      layout.routes.set(arrow, [startPoint, ...bendPoints, endPoint]);
    }
  });
  addRows(
    layout,
    parts.filter((part) => !layout.corners.has(part)),
    columns,
  );
  return layout;
}

function graphOf(rows: Part[][], arrows: Arrow[], placement: string, room: Size): ElkNode {
  // Lines are easier to follow with more air between the rows, if there is room for that.
  const air = Math.max(1, Math.min(2, (room.height / rows.length - boxSize.height) / 40));
  const idOf = (part: Part) => String(rows.flat().indexOf(part));
  return {
    id: "map",
    layoutOptions: {
      "elk.algorithm": "layered",
      "elk.direction": "DOWN",
      "elk.padding": "[top=0,left=0,bottom=0,right=0]",
      "elk.separateConnectedComponents": "false",
      "elk.layered.layering.strategy": "INTERACTIVE", // which keeps the rows that are given
      "elk.layered.nodePlacement.strategy": placement,
      "elk.layered.thoroughness": "30",
      "elk.spacing.nodeNode": String(gap),
      "elk.spacing.edgeNode": "14",
      "elk.spacing.edgeEdge": "9",
      "elk.layered.spacing.nodeNodeBetweenLayers": String(24 * air),
      "elk.layered.spacing.edgeNodeBetweenLayers": String(12 * air),
      "elk.layered.spacing.edgeEdgeBetweenLayers": String(7 * air),
    },
    // All arrows into a box share one port, so they join into a trunk and do not run side by side.
    children: rows.flatMap((row, i) =>
      row.map((part) => ({
        id: idOf(part),
        x: 0,
        y: i * rowHeight,
        ...boxSize,
        ports: [{ id: `into ${idOf(part)}` }],
      })),
    ),
    edges: arrows.map(({ from, to }, i) => ({
      id: `arrow ${i}`,
      sources: [idOf(from)],
      targets: [`into ${idOf(to)}`],
    })),
  };
}

/** Puts the parts that no arrow touches in rows below the rest. */
function addRows(layout: Layout, parts: Part[], columns: number): void {
  const top = layout.corners.size > 0 ? layout.height + 2 * gap : 0;
  const rowWidth = Math.min(parts.length, columns) * (boxSize.width + gap) - gap;
  const left = Math.max(0, layout.width - rowWidth) / 2;
  parts.forEach((part, i) => {
    const corner = {
      x: left + (i % columns) * (boxSize.width + gap),
      y: top + Math.floor(i / columns) * (boxSize.height + gap),
    };
    layout.corners.set(part, corner);
    layout.width = Math.max(layout.width, corner.x + boxSize.width);
    layout.height = corner.y + boxSize.height;
  });
}
