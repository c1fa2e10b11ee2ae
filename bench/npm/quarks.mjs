// The fountain in three.quarks, by its nearest behaviours. Its renderer is not run.
import { MathUtils, MeshBasicMaterial, Scene } from "three";
import * as quarks from "three.quarks";
import { answer, job, time } from "./exchange.mjs";

const { ConstantValue, IntervalValue, Vector3 } = quarks;
const line = (from, to) => {
  const [early, late] = [1 / 3, 2 / 3].map((share) => MathUtils.lerp(from, to, share));
  return new quarks.PiecewiseBezier([[new quarks.Bezier(from, early, late, to), 0]]);
};

const system = new quarks.ParticleSystem({
  material: new MeshBasicMaterial(),
  shape: new quarks.ConeEmitter({ radius: 0.01, angle: MathUtils.degToRad(job.spread / 2) }),
  emissionOverTime: new ConstantValue(job.rate),
  startLife: new IntervalValue(...job.life),
  startSpeed: new IntervalValue(...job.speed),
  startSize: new IntervalValue(...job.size),
  behaviors: [
    new quarks.ApplyForce(new Vector3(0, 0, -1), new ConstantValue(9.81)), // its cones open along Z
    new quarks.LimitSpeedOverLife(line(0, 0), job.drag / 20), // above a limit of 0, this is drag
    new quarks.GravityForce(new Vector3(0, 0, -1), -0.5),
    new quarks.OrbitOverLife(new IntervalValue(...job.orbit)),
    new quarks.SizeOverLife(line(1, 2.5)),
    new quarks.RotationOverLife(new IntervalValue(...job.spin.map(MathUtils.degToRad))),
    new quarks.ColorOverLife(
      new quarks.Gradient(
        [
          [new Vector3(1, 1, 1), 0],
          [new Vector3(1, 0.3, 0), 1],
        ],
        [
          [1, 0],
          [0, 1],
        ],
      ),
    ),
  ],
});
new Scene().add(system.emitter);

const longestStep = 0.1; // s
for (let warmed = 0; warmed < job.life[1]; warmed += longestStep) system.update(longestStep);
const seconds = time(() => {
  for (let frame = 0; frame < job.frames; frame++) system.update(job.dt);
});
answer(Float64Array.of(seconds / job.frames, system.particleNum));
