// Lets the mouse take hold of a soft body.
import { Plane, Raycaster, Vector2, Vector3 } from "three";

export function enablePulling(studio, worldOf) {
  const { camera, controls } = studio;
  const canvas = studio.renderer.domElement;
  const [caster, plane] = [new Raycaster(), new Plane()];

  function rayOf({ offsetX, offsetY }) {
    const place = new Vector2(offsetX / canvas.clientWidth, 1 - offsetY / canvas.clientHeight);
    caster.setFromCamera(place.multiplyScalar(2).subScalar(1), camera);
    return caster.ray;
  }

  function take(event) {
    const { origin, direction } = rayOf(event);
    const hit = worldOf().castRay({ origin, direction });
    if (!hit || studio.grab) return;
    studio.grab = worldOf().createGrab({ body: hit.body, vertex: hit.vertex, point: hit.point });
    plane.setFromNormalAndCoplanarPoint(direction, new Vector3(...hit.point));
    canvas.setPointerCapture(event.pointerId);
    controls.enabled = false;
  }

  function pull(event) {
    const target =
      studio.grab?.isDisposed === false && rayOf(event).intersectPlane(plane, new Vector3());
    if (target) studio.grab.setTarget(target);
  }

  function letGo() {
    studio.grab?.dispose();
    studio.grab = undefined;
    controls.enabled = true;
  }

  canvas.addEventListener("pointerdown", take, { capture: true });
  canvas.addEventListener("pointermove", pull);
  canvas.addEventListener("lostpointercapture", letGo);
}
