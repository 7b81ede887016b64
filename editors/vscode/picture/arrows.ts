// Draws the arrows between boxes.

import { shape } from "./dom";
import { boxSize, type Layout, type Point } from "./layout";
import type { Arrow } from "./rows";

const headLength = 8;

export function drawArrow(arrow: Arrow, layout: Layout): SVGElement {
  const route = layout.routes.get(arrow);
  const points = route ?? directRoute(arrow, layout);
  const line = shape("path", { class: "line", d: rounded(shortened(points)) });
  // On a trunk, a head that points back would seem to belong to every arrow. So it shows only with the selection.
  const heads = [...head(points.toReversed(), "head"), ...(arrow.mutual ? head(points, "head back") : [])];
  return shape("g", { class: route ? "arrow" : "arrow lesser" }, line, ...heads);
}

/** A straight way from the edge of one box to that of another, or a bridge over those between them in a row. */
function directRoute({ from, to }: Arrow, { corners }: Layout): Point[] {
  const [a, b] = [from, to].map((part) => {
    const { x, y } = corners.get(part) ?? { x: 0, y: 0 };
    return { x: x + boxSize.width / 2, y: y + boxSize.height / 2 };
  }) as [Point, Point];
  if (a.y === b.y && Math.abs(b.x - a.x) > 1.5 * boxSize.width) {
    const [top, rise, inset] = [a.y - boxSize.height / 2, 16, Math.sign(b.x - a.x) * (boxSize.width / 3)];
    const [start, end] = [a.x + inset, b.x - inset];
    return [
      { x: start, y: top },
      { x: start, y: top - rise },
      { x: end, y: top - rise },
      { x: end, y: top },
    ];
  }
  const inside =
    Math.min(boxSize.width / 2 / Math.abs(b.x - a.x), boxSize.height / 2 / Math.abs(b.y - a.y)) * distance(a, b);
  return [towards(a, b, inside), towards(b, a, inside)];
}

function distance(a: Point, b: Point): number {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

function towards(from: Point, to: Point, length: number): Point {
  const share = length / (distance(from, to) || 1);
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** Stops a line inside its head, or its square end would blunt that. */
function shortened(points: Point[]): Point[] {
  const [before, tip] = points.slice(-2);
  return before && tip ? [...points.slice(0, -1), towards(tip, before, headLength - 1)] : points;
}

function rounded(points: Point[]): string {
  const maxRadius = 8;
  const at = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
  const steps = points.map((point, i) => {
    const [before, after] = [points[i - 1], points[i + 1]];
    if (!before || !after) {
      return `${before ? "L" : "M"} ${at(point)}`;
    }
    const radius = Math.min(maxRadius, distance(before, point) / 2, distance(point, after) / 2);
    return `L ${at(towards(point, before, radius))} Q ${at(point)} ${at(towards(point, after, radius))}`;
  });
  return steps.join(" ");
}

/** The head at the first of some points. */
function head([tip, before]: Point[], className: string): SVGElement[] {
  if (!tip || !before) {
    return [];
  }
  const degrees = (Math.atan2(tip.y - before.y, tip.x - before.x) * 180) / Math.PI;
  const transform = `translate(${tip.x} ${tip.y}) rotate(${degrees})`;
  return [shape("path", { class: className, d: `M 0 0 L ${-headLength} -4.5 L ${-headLength} 4.5 Z`, transform })];
}
