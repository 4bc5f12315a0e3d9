function distanceToSegment(p, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = Math.max(0, Math.min(1, ((p.x - from.x) * dx + (p.y - from.y) * dy) / (dx * dx + dy * dy)));
  return Math.hypot(p.x - from.x - along * dx, p.y - from.y - along * dy);
}

/** From a point to a ball or wall; 0 or less inside it. */
export function distanceTo(thing, p) {
  if (thing.shape === 'segment')
    return distanceToSegment(p, { x: thing.x1, y: thing.y1 }, { x: thing.x2, y: thing.y2 }) - thing.thickness / 2;
  if (thing.shape === 'chain') {
    const points = thing.closed ? [...thing.points, thing.points[0]] : thing.points;
    return Math.min(...points.slice(1).map((to, i) => distanceToSegment(p, points[i], to))) - thing.thickness / 2;
  }
  const [dx, dy] = [p.x - thing.x, p.y - thing.y];
  let signed = Math.hypot(dx, dy) - thing.radius;
  if (thing.shape === 'box') {
    const [cos, sin] = [Math.cos(thing.angle), Math.sin(thing.angle)];
    const [u, v] = [Math.abs(dx * cos + dy * sin) - thing.width / 2, Math.abs(dy * cos - dx * sin) - thing.height / 2];
    signed = Math.hypot(Math.max(u, 0), Math.max(v, 0)) + Math.min(0, Math.max(u, v));
  }
  return thing.hollow ? Math.abs(signed) : signed;
}
