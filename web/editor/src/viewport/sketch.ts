// Crisp lines and dots over the picture, given in the world and picked on the screen.
import { type PerspectiveCamera, Raycaster, Vector2, type Vector3 } from "three";
import type { Selection } from "../editor.js";

export interface Pen {
  color: string;
  width?: number;
  alpha?: number;
  isDashed?: boolean;
  /** What a click on it selects. */
  selects?: Selection;
}

const REACH = 7; // pixels

/** How far along it, from 0 to 1, the segment is nearest to a point, and how near that is. */
export function nearestOnSegment(x: number, y: number, a: Vector2, b: Vector2) {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const along = ((x - a.x) * dx + (y - a.y) * dy) / (dx * dx + dy * dy || 1);
  const share = Math.min(Math.max(along, 0), 1);
  return { share, distance: Math.hypot(x - a.x - share * dx, y - a.y - share * dy) };
}

export class Sketch {
  readonly size = new Vector2(1, 1);
  readonly context: CanvasRenderingContext2D;
  #targets: { a: Vector2; b: Vector2; slack: number; selects: Selection }[] = [];

  constructor(
    canvas: HTMLCanvasElement,
    readonly camera: PerspectiveCamera,
  ) {
    // This has the processor draw it, which for thin lines is quicker than a weak GPU.
    this.context = canvas.getContext("2d", {
      willReadFrequently: true,
    }) as CanvasRenderingContext2D;
  }

  clear() {
    const { context, size } = this;
    const scale = context.canvas.width / size.x;
    context.setTransform(scale, 0, 0, scale, 0, 0);
    context.clearRect(0, 0, size.x, size.y);
    context.lineJoin = "round";
    this.#targets = [];
  }

  /** In pixels; null if it is behind the camera. */
  project(point: Vector3): Vector2 | null {
    const seen = point.clone().applyMatrix4(this.camera.matrixWorldInverse);
    if (!(seen.z < -this.camera.near)) return null;
    const { x, y } = seen.applyMatrix4(this.camera.projectionMatrix);
    return new Vector2(1 + x, 1 - y).multiply(this.size).divideScalar(2);
  }

  casterAt({ x, y }: Vector2): Raycaster {
    const caster = new Raycaster();
    const place = new Vector2((2 * x) / this.size.x - 1, 1 - (2 * y) / this.size.y);
    caster.setFromCamera(place, this.camera);
    return caster;
  }

  #begin({ color, width = 1.25, alpha = 1, isDashed }: Pen) {
    const { context } = this;
    Object.assign(context, { strokeStyle: color, fillStyle: color, lineWidth: width });
    context.globalAlpha = alpha;
    context.setLineDash(isDashed ? [4, 4] : []);
    context.beginPath();
    return context;
  }

  #offer({ selects }: Pen, a: Vector2, b: Vector2, slack: number) {
    if (selects) this.#targets.push({ a, b, slack, selects });
  }

  line(points: Vector3[], pen: Pen) {
    const context = this.#begin(pen);
    let last: Vector2 | null = null;
    for (const point of points) {
      const at = this.project(point);
      if (at && last) {
        context.lineTo(at.x, at.y);
        this.#offer(pen, last, at, 0);
      } else if (at) context.moveTo(at.x, at.y);
      last = at;
    }
    context.stroke();
  }

  dots(points: Vector3[], radius: number, pen: Pen) {
    const context = this.#begin(pen);
    for (const point of points) {
      const at = this.project(point);
      if (!at) continue;
      context.moveTo(at.x + radius, at.y);
      context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
      this.#offer(pen, at, at, radius);
    }
    Object.assign(context, { strokeStyle: "#000a", lineWidth: 1.5 }).stroke();
    context.fill();
  }

  ring(at: Vector2 | null, radius: number, pen: Pen) {
    if (!at) return;
    const context = this.#begin(pen);
    context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    context.stroke();
    this.#offer(pen, at, at, radius);
  }

  /** Widest near `from`, as animators know them. */
  bone(from: Vector3, to: Vector3, pen: Pen) {
    const [a, b] = [this.project(from), this.project(to)];
    if (!a || !b) return;
    const along = b.clone().sub(a);
    const side = new Vector2(-along.y, along.x).setLength(Math.min(along.length() / 9, 4.5));
    const waist = a.clone().addScaledVector(along, 0.2);
    const context = this.#begin(pen);
    for (const { x, y } of [a, waist.clone().add(side), b, waist.sub(side)]) context.lineTo(x, y);
    context.closePath();
    // A dark edge keeps it clear on a model of any colour.
    Object.assign(context, {
      strokeStyle: "#101318",
      lineWidth: 1 + 2 * context.globalAlpha ** 2,
    }).stroke();
    context.fill();
    this.#offer(pen, a, b, 0);
  }

  label(point: Vector3, text: string, color: string) {
    const at = this.project(point);
    if (!at) return;
    const context = this.#begin({ color, width: 3 });
    Object.assign(context, { font: "11px system-ui, sans-serif", strokeStyle: "#000b" });
    context.strokeText(text, at.x + 11, at.y - 9);
    context.fillText(text, at.x + 11, at.y - 9);
  }

  pick({ x, y }: Vector2, reach = REACH): Selection | null {
    let [best, least]: [Selection | null, number] = [null, reach];
    for (const { a, b, slack, selects } of this.#targets) {
      const distance = nearestOnSegment(x, y, a, b).distance - slack;
      if (distance < least) [best, least] = [selects, distance];
    }
    return best;
  }
}
