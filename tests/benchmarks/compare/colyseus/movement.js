// The movement of tuxarena.rules.xtux.movement, for a walker slow enough to need one stride.

const FULL_THROTTLE = 0.98;

export function move(walker, dx, dy, field, seconds) {
  accelerate(walker, dx, dy, field, seconds);
  const x = walker.x + walker.vx * seconds;
  if (blocked(x, walker.y, field)) {
    walker.x = besideWall(x, walker.vx, 0, field.body.width, field.tile);
    walker.vx = 0;
  } else {
    walker.x = x;
  }
  const y = walker.y + walker.vy * seconds;
  if (blocked(walker.x, y, field)) {
    walker.y = besideWall(y, walker.vy, field.body.groundTop, field.body.height, field.tile);
    walker.vy = 0;
  } else {
    walker.y = y;
  }
}

function accelerate(walker, dx, dy, { body, friction }, seconds) {
  const throttle = Math.sqrt(dx * dx + dy * dy);
  const full = throttle >= FULL_THROTTLE;
  const gain = full ? body.accel / throttle : body.accel;
  const cap = full || !throttle ? body.speed : body.speed * throttle;
  const vx = walker.vx + dx * gain;
  const vy = walker.vy + dy * gain;
  const before = Math.sqrt(vx * vx + vy * vy);
  const share = before && Math.max(0, Math.min(before - friction * seconds, cap)) / before;
  walker.vx = vx * share;
  walker.vy = vy * share;
}

function blocked(x, y, { rows, body, tile }) {
  const left = Math.floor(x / tile);
  const right = Math.floor((x + body.width) / tile);
  const top = rows[Math.floor((y + body.groundTop) / tile)];
  const bottom = rows[Math.floor((y + body.height) / tile)];
  return top[left] === "#" || top[right] === "#" || bottom[left] === "#" || bottom[right] === "#";
}

function besideWall(position, velocity, nearEdge, farEdge, tile) {
  return velocity > 0
    ? Math.floor((position + farEdge) / tile) * tile - farEdge - 1
    : (Math.floor((position + nearEdge) / tile) + 1) * tile - nearEdge;
}
