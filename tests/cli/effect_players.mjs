// Models of the players of effects, each in its own axes and units and by its own first-order
// steps. `show` gives a particle as it is on the screen: Y up, and degrees anticlockwise.
const RADIANS = Math.PI / 180;
const mix = (from, to, share) => from + (to - from) * share;
const clamp = (value) => Math.min(1, Math.max(0, value));

function seededRandom() {
  let state = 20_240_229;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

function fly(p, [centerX, centerY], dt, travel = 1) {
  const distance = Math.hypot(p.x - centerX, p.y - centerY) || 1;
  const [outX, outY] = [(p.x - centerX) / distance, (p.y - centerY) / distance];
  p.vx += (p.gravity[0] + p.radial * outX - p.tangential * outY) * dt;
  p.vy += (p.gravity[1] + p.radial * outY + p.tangential * outX) * dt;
  p.x += travel * p.vx * dt;
  p.y += travel * p.vy * dt;
}

/** Each of `p.ends` is a value at birth and one at death. */
function looks(p) {
  const [size, turn, ...color] = p.ends.map(([start, end]) => mix(start, end, p.age / p.life));
  const [r, g, b, a] = color.map(clamp);
  return { age: p.age, size, turn, r, g, b, a };
}

export function hge(psi, random = seededRandom()) {
  const draw = (range = [0, 0]) => mix(range[0], range[1], random());
  const toward = (start, end, variation = 0) => [mix(start, end, variation * random()), end];
  return {
    up: -1,
    rate: psi.rate,
    pool: 500,
    duration: psi.duration === -1 ? Infinity : psi.duration,
    birth() {
      const heading = psi.direction - Math.PI / 2 + (psi.spread ?? 0) * draw([-0.5, 0.5]);
      const speed = draw(psi.speed);
      const channel = (start, c) => toward(start, psi.endColor[c], psi.variation?.[+(c === 3)]);
      return {
        age: 0,
        life: draw(psi.life),
        x: draw([-2, 2]),
        y: draw([-2, 2]),
        vx: speed * Math.cos(heading),
        vy: speed * Math.sin(heading),
        gravity: [0, draw(psi.gravity)],
        radial: draw(psi.radial),
        tangential: draw(psi.tangential),
        ends: [toward(...psi.size), toward(...psi.spin), ...psi.startColor.map(channel)],
      };
    },
    move: (p, dt, emitter = [0, 0]) => fly(p, emitter, dt),
    show(p) {
      const { size, turn, ...rest } = looks(p);
      return { ...rest, x: p.x, y: -p.y, size: 32 * size, rotation: (-turn * p.age) / RADIANS };
    },
  };
}

function designer(fields, isCocos, random) {
  const numbers = new Map(Object.entries(fields).map(([key, n]) => [key.toLowerCase(), n]));
  const get = (name) => numbers.get(name.toLowerCase()) ?? 0;
  const vary = (value, name) => value + get(name) * (2 * random() - 1);
  const draw = (name, variance = `${name}Variance`) => vary(get(name), variance);
  const ends = (start, end) => {
    const first = draw(start);
    return [first, isCocos && get(end) === -1 ? first : draw(end)];
  };
  const channel = (name) =>
    ["start", "finish"]
      .map((end) => draw(`${end}Color${name}`, `${end}ColorVariance${name}`))
      .map((value) => (isCocos ? clamp(value) : value));
  const flip = (isCocos && get("yCoordFlipped")) || 1;
  const life = Math.max(get("particleLifespan"), isCocos ? 0 : 0.01);
  const up = isCocos ? 1 : -1;
  return {
    up,
    rate: (isCocos && get("emissionRate")) || (get("maxParticles") - (isCocos ? 0 : 1)) / life,
    pool: get("maxParticles"),
    duration: get("duration") < 0 ? Infinity : get("duration"),
    birth() {
      const [heading, speed] = [draw("angle") * RADIANS, draw("speed")];
      const [vx, vy] = [speed * Math.cos(heading), speed * Math.sin(heading)];
      const [start, end] = [draw("rotationStart"), draw("rotationEnd")];
      const first = isCocos && get("rotationIsDir") ? -Math.atan2(vy, vx) / RADIANS : start;
      const sizes = ends("startParticleSize", "finishParticleSize");
      return {
        age: 0,
        life: vary(life, "particleLifespanVariance"),
        x: vary(0, "sourcePositionVariancex"),
        y: vary(0, "sourcePositionVariancey"),
        vx,
        vy,
        heading,
        gravity: [get("gravityx"), get("gravityy")],
        radial: draw("radialAcceleration", "radialAccelVariance"),
        tangential: draw("tangentialAcceleration", "tangentialAccelVariance"),
        radii: ends("maxRadius", "minRadius"),
        turnRate: draw("rotatePerSecond") * RADIANS,
        ends: [
          sizes.map((size) => Math.max(size, isCocos ? 0 : 0.1)),
          [first, first + end - start],
          ...["Red", "Green", "Blue", "Alpha"].map(channel),
        ],
      };
    },
    // Only Starling's orbits follow the emitter; the rest stay about the place of their birth.
    move(p, dt, emitter = [0, 0]) {
      if (get("emitterType") === 0) return fly(p, [0, 0], dt, flip);
      const [radius, angle] = [mix(...p.radii, p.age / p.life), p.heading + p.turnRate * p.age];
      const [x, y] = isCocos ? [0, 0] : emitter;
      [p.x, p.y] = [x - radius * Math.cos(angle), y - flip * radius * Math.sin(angle)];
    },
    show(p) {
      const { turn, ...rest } = looks(p);
      return { ...rest, x: p.x, y: up * p.y, rotation: -turn };
    },
  };
}

export const cocos2d = (fields) => designer(fields, true, seededRandom());
export const starling = (fields) => designer(fields, false, seededRandom());

/** What a player shows at 60 frames a second, in every `stride`th frame. */
export function play(player, seconds, stride) {
  const [shown, dt] = [[], 1 / 60];
  let [particles, owed] = [[], 0];
  for (let frame = 1; frame <= Math.round(seconds / dt); frame++) {
    if ((frame - 1) * dt < player.duration) owed += Math.min(player.rate * dt, player.pool);
    // A birth is half a frame old on average when it first shows.
    for (; owed >= 1; owed--)
      if (particles.length < player.pool) particles.push({ ...player.birth(), step: dt / 2 });
    for (const p of particles) {
      p.age += p.step;
      for (let i = 0; i < 4; i++) player.move(p, p.step / 4);
      p.step = dt;
    }
    particles = particles.filter((p) => p.age < p.life);
    if (frame % stride === 0) shown.push(...particles.map(player.show));
  }
  return shown;
}
