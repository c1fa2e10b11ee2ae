// Keeps the page quick without a graphics card, where a frame takes a tenth of a second.
import { signal } from "@preact/signals";

const LINGER = 400; // ms after a drag, so that strokes in a row stay quick

export class SoftwareGpu {
  /** The share of the screen's resolution to draw at, which is less during a drag. */
  readonly resolution = signal(1);
  readonly #isInUse: boolean;
  #fence: WebGLSync | null = null;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly gl: WebGL2RenderingContext) {
    const info = gl.getExtension("WEBGL_debug_renderer_info");
    const name = gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
    this.#isInUse = /swiftshader|llvmpipe|software|basic render/i.test(name);
    if (!this.#isInUse) return;
    const options = { capture: true };
    addEventListener("pointermove", ({ buttons }) => buttons && this.#draft(), options);
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, () => this.#refine(), options);
  }

  #draft() {
    clearTimeout(this.#timer);
    this.resolution.value = 0.5;
  }

  #refine() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      this.resolution.value = 1;
    }, LINGER);
  }

  /** Call it after drawing. */
  mark() {
    if (!this.#isInUse) return;
    const { gl } = this;
    gl.deleteSync(this.#fence);
    this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
  }

  /** More frames now would only queue up, and keep the mouse waiting. */
  get isDrawing(): boolean {
    const { gl } = this;
    return (
      this.#fence !== null && gl.getSyncParameter(this.#fence, gl.SYNC_STATUS) === gl.UNSIGNALED
    );
  }
}
