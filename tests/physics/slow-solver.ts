// A reference for the exact solver that shares no method with it: it creeps forward, tests every pair for overlap,
// and bisects to the moment of contact. It knows no quadratic, no queue and no islands.

const CREEP = 2e-5;

/** The point of a wall's outline, or of its centre line, that is nearest to a ball; and the wall's own thickness. */
function nearestPoint(wall, { x, y }) {
  if (wall.shape === 'circle') {
    const share = wall.radius / Math.hypot(x - wall.x, y - wall.y);
    return [wall.x + share * (x - wall.x), wall.y + share * (y - wall.y), 0];
  }
  if (wall.shape === 'box') {
    const [c, s] = [Math.cos(wall.angle), Math.sin(wall.angle)];
    const limit = (value, size) => Math.max(-size / 2, Math.min(size / 2, value));
    const u = limit(c * (x - wall.x) + s * (y - wall.y), wall.width);
    const v = limit(c * (y - wall.y) - s * (x - wall.x), wall.height);
    return [wall.x + c * u - s * v, wall.y + s * u + c * v, 0];
  }
  const [dx, dy] = [wall.x2 - wall.x1, wall.y2 - wall.y1];
  const t = Math.max(0, Math.min(1, ((x - wall.x1) * dx + (y - wall.y1) * dy) / (dx * dx + dy * dy)));
  return [wall.x1 + t * dx, wall.y1 + t * dy, (wall.thickness ?? 0) / 2];
}

export function separation(ball, other) {
  const [x, y, radius] = other.shape ? nearestPoint(other, ball) : [other.x, other.y, other.radius];
  const distance = Math.sqrt((ball.x - x) ** 2 + (ball.y - y) ** 2);
  return { gap: distance - radius - ball.radius, nx: (ball.x - x) / distance, ny: (ball.y - y) / distance };
}

function flown(balls, gravity, t) {
  return balls.map((ball) => {
    const [ax, ay] = [gravity.x * ball.gravityScale, gravity.y * ball.gravityScale];
    const [x, y] = [ball.x + t * (ball.vx + (ax * t) / 2), ball.y + t * (ball.vy + (ay * t) / 2)];
    return { ...ball, x, y, vx: ball.vx + ax * t, vy: ball.vy + ay * t };
  });
}

/** The walls at time `t`. One that moves must have a `pivot`, and all of `vx`, `vy` and `spin`. */
function moved(walls, t) {
  return walls.map((wall) => {
    if (!wall.pivot) return wall;
    const pivot = { x: wall.pivot.x + wall.vx * t, y: wall.pivot.y + wall.vy * t };
    const [c, s] = [Math.cos(wall.spin * t), Math.sin(wall.spin * t)];
    const next = { ...wall, pivot, angle: wall.angle + wall.spin * t };
    for (const end of wall.shape === 'segment' ? ['1', '2'] : ['']) {
      const [x, y] = [wall[`x${end}`] - wall.pivot.x, wall[`y${end}`] - wall.pivot.y];
      [next[`x${end}`], next[`y${end}`]] = [pivot.x + c * x - s * y, pivot.y + s * x + c * y];
    }
    return next;
  });
}

/** The point of a wall that a ball touches, as a ball that nothing can push. */
function touchedPoint(wall, ball) {
  const point = { vx: 0, vy: 0, spin: 0, radius: 0, mass: Number.POSITIVE_INFINITY };
  if (!wall.pivot) return point;
  const { nx, ny } = separation(ball, wall);
  const [x, y] = [ball.x - ball.radius * nx - wall.pivot.x, ball.y - ball.radius * ny - wall.pivot.y];
  return { ...point, vx: wall.vx - wall.spin * y, vy: wall.vy + wall.spin * x };
}

/** Indexes into the balls and then the walls. */
function overlappingPair(balls, walls) {
  const things = [...balls, ...walls];
  const xs = Float64Array.from(balls, ({ x }) => x);
  const widest = 2 * Math.max(...balls.map(({ radius }) => radius));
  for (let a = 0; a < balls.length; a++) {
    for (let b = a + 1; b < things.length; b++) {
      if (b < xs.length && Math.abs(xs[a] - xs[b]) > widest) continue;
      if (separation(balls[a], things[b]).gap < 0) return [a, b];
    }
  }
}

/** Disks, with Newton's restitution and Coulomb's friction. Returns the speed of approach. */
function collide(a, other) {
  const b = other.shape ? touchedPoint(other, a) : other;
  const { nx, ny } = separation(a, other);
  const speed = (b.vx - a.vx) * nx + (b.vy - a.vy) * ny;
  const reduced = 1 / (1 / a.mass + 1 / b.mass);
  const normal = (1 + Math.max(a.restitution, other.restitution)) * reduced * speed;
  const slip = (a.vy - b.vy) * nx - (a.vx - b.vx) * ny - a.spin * a.radius - b.spin * b.radius;
  const most = Math.sqrt(a.friction * other.friction) * normal;
  const tangent = -Math.sign(slip) * Math.min(most, (reduced * Math.abs(slip)) / 3);
  for (const [ball, sign] of other.shape
    ? [[a, 1]]
    : [
        [a, 1],
        [b, -1],
      ]) {
    ball.vx += (sign * (normal * nx - tangent * ny)) / ball.mass;
    ball.vy += (sign * (normal * ny + tangent * nx)) / ball.mass;
    ball.spin -= (2 * tangent) / (ball.mass * ball.radius);
  }
  return speed;
}

/** The first `most` impacts within `duration`, with the ids that a world gives the scene's balls and walls. */
export function slowImpacts({ balls: start, walls, gravity }, duration, most) {
  const impacts = [];
  let balls = start;
  let time = 0;
  const overlapAfter = (t) => overlappingPair(flown(balls, gravity, t), moved(walls, time + t));
  for (let flight = CREEP; time + flight < duration + CREEP && impacts.length < most; flight += CREEP) {
    if (!overlapAfter(flight)) continue;
    let [clear, hit] = [flight - CREEP, flight];
    for (let round = 0; round < 45; round++) {
      const middle = (clear + hit) / 2;
      if (overlapAfter(middle)) hit = middle;
      else clear = middle;
    }
    const [a, b] = overlapAfter(hit);
    balls = flown(balls, gravity, clear);
    time += clear;
    flight = 0;
    impacts.push({ a: a + 1, b: b + 1, time, speed: collide(balls[a], [...balls, ...moved(walls, time)][b]) });
  }
  return impacts.filter((impact) => impact.time < duration);
}
