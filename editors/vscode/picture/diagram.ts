// The boxes and arrows, and how the pointer and the keys move among them.

import { drawArrow } from "./arrows";
import { button, count, dotted, element, shape } from "./dom";
import { boxSize, type Layout, scaleOf, type Size } from "./layout";
import type { CodeMap, Marks, Part } from "./messages";
import { familiesOf, filesIn, nameOf, parentOf, sizeOf, within } from "./parts";
import type { Arrow } from "./rows";

/** The pointer selects a box only by resting on it, since it crosses others on its way to the details. */
const restMs = 200;

const directions: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface Listener {
  select(part: Part | undefined): void;
  enter(part: Part): void;
}

export class Diagram {
  readonly element = element("div", "diagram");
  private readonly boxes = new Map<Part, HTMLButtonElement>();
  private readonly arrows = new Map<Arrow, SVGElement>();

  constructor(
    private readonly map: CodeMap,
    private readonly root: string,
    private readonly layout: Layout,
    private readonly listener: Listener,
  ) {
    const { width, height, corners, arrows } = layout;
    arrows.forEach((arrow) => this.arrows.set(arrow, drawArrow(arrow, layout)));
    const families = familiesOf(map);
    for (const [part, { x, y }] of [...corners].sort(([, a], [, b]) => a.y - b.y || a.x - b.x)) {
      const box = this.boxOf(part, families.get(part));
      Object.assign(box.style, {
        left: `${x}px`,
        top: `${y}px`,
        width: `${boxSize.width}px`,
        height: `${boxSize.height}px`,
      });
      box.tabIndex = this.boxes.size === 0 ? 0 : -1; // Tab passes the picture in one step, and the arrow keys move in it
      this.boxes.set(part, box);
    }
    Object.assign(this.element.style, { width: `${width}px`, height: `${height}px` });
    this.element.role = "group";
    this.element.ariaLabel = "Parts. The arrow keys move, Enter zooms in or opens, and Backspace zooms out.";
    this.element.append(
      shape("svg", { width, height, "aria-hidden": "true" }, ...this.arrows.values()),
      ...this.boxes.values(),
    );
  }

  fit(room: Size): void {
    this.element.style.zoom = String(scaleOf(this.layout, room));
  }

  /** Focuses a part's box, or the one that had the focus last. */
  focus(part?: Part): void {
    const box = part ? this.boxes.get(part) : [...this.boxes.values()].find(({ tabIndex }) => tabIndex === 0);
    box?.focus();
  }

  /** Moves the focus for an arrow key. Returns false for any other key. */
  move(key: string): boolean {
    const direction = directions[key];
    const [from] = [...this.boxes].find(([, box]) => box === document.activeElement) ?? [];
    if (direction) {
      this.focus(from && (this.neighbour(from, direction) ?? from));
    }
    return direction !== undefined;
  }

  /** Brings out one part with its arrows, and the parts at their other ends. */
  highlight(selected: Part | undefined): void {
    const near = new Set<Part>();
    for (const [{ from, to }, drawn] of this.arrows) {
      const isOwn = from === selected || to === selected;
      drawn.classList.toggle("own", isOwn);
      if (isOwn) {
        near.add(from).add(to);
        drawn.parentNode?.append(drawn); // over the others
      }
    }
    this.element.classList.toggle("has-selection", selected !== undefined);
    for (const [part, box] of this.boxes) {
      box.classList.toggle("selected", part === selected);
      box.classList.toggle("near", near.has(part));
    }
  }

  mark(marks: Marks): void {
    for (const [part, box] of this.boxes) {
      const [goal, change] = [marks.goal, marks.change].map((files) => filesIn(part, this.map, files).length) as [
        number,
        number,
      ];
      box.classList.toggle("of-goal", goal > 0);
      box.classList.toggle("of-change", change > 0);
      box
        .querySelector(".badges")
        ?.replaceChildren(
          ...(goal > 0 ? [element("span", "badge goal", `${goal} for goal`)] : []),
          ...(change > 0 ? [element("span", "badge change", `${change} changed`)] : []),
        );
      const uses = part.uses.length > 0 && `uses ${part.uses.map(({ path }) => path).join(", ")}`;
      const marked = [goal > 0 && `${count(goal, "file")} for the goal`, change > 0 && `${change} changed`];
      box.ariaLabel = dotted(
        part.path === "." ? this.root : part.path,
        part.rest && "the rest",
        sizeOf(part, 2),
        ...marked,
        uses,
      );
    }
  }

  private boxOf(part: Part, family: number | undefined): HTMLButtonElement {
    const { map } = this;
    const folder = parentOf(within(map.path, part.path));
    const activity = element("span", "activity");
    activity.style.width = `${(100 * part.commits) / Math.max(1, ...map.parts.map(({ commits }) => commits))}%`;
    const name = nameOf(part.path);
    const box = button(
      `box ${part.is_file ? "file" : "folder"} family-${family ?? "none"}`,
      () => this.listener.enter(part),
      folder !== "." && element("span", "folder-name", element("bdi", "", `${folder}/`)),
      element(
        "span",
        "title",
        element("span", "name", part.is_file ? name : `${name}/`),
        part.rest && element("span", "rest", "rest"),
      ),
      element("span", "size", sizeOf(part, 1)),
      activity,
      element("span", "badges"),
    );

    let resting: number | undefined;
    box.addEventListener("pointermove", () => {
      clearTimeout(resting);
      resting = setTimeout(() => box.isConnected && this.listener.select(part), restMs);
    });
    box.addEventListener("pointerleave", () => clearTimeout(resting));
    box.addEventListener("focus", () => {
      this.boxes.forEach((other) => (other.tabIndex = other === box ? 0 : -1));
      this.listener.select(part);
    });
    return box;
  }

  /** Left and right go through all boxes as one reads. Up and down go to the nearest in the next row. */
  private neighbour(from: Part, [right, down]: [number, number]): Part | undefined {
    const parts = [...this.boxes.keys()];
    if (right !== 0) {
      return parts[parts.indexOf(from) + right];
    }
    const offset = (part: Part, axis: "x" | "y") =>
      (this.layout.corners.get(part)?.[axis] ?? 0) - (this.layout.corners.get(from)?.[axis] ?? 0);
    const ahead = parts.filter((part) => offset(part, "y") * down > 0);
    return ahead.sort(
      (a, b) => (offset(a, "y") - offset(b, "y")) * down || Math.abs(offset(a, "x")) - Math.abs(offset(b, "x")),
    )[0];
  }
}
