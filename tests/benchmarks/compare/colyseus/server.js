// A Colyseus room in which players only walk. Usage: node server.js FIELD.json view|whole

import { readFileSync } from "node:fs";
import { Room, defineRoom, defineServer } from "@colyseus/core";
import { Encoder, StateView, schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { move } from "./movement.js";

const field = JSON.parse(readFileSync(process.argv[2], "utf8"));
const filtered = process.argv[3] === "view";
const MOVE_STEPS = 127;
const CELL = 256;
const WIDTH = field.rows[0].length * field.tile;
const HEIGHT = field.rows.length * field.tile;
const COLUMNS = Math.floor(WIDTH / CELL) + 1;

// Each room has a buffer of this size, which must hold its largest patch.
Encoder.BUFFER_SIZE = Math.max(Encoder.BUFFER_SIZE, Math.min(field.spawns.length, 256) * 1024);

const Steer = schema({ x: t.int8(), y: t.int8(), heading: t.uint8() }, "Steer");
const Player = schema(
  { name: t.string(), x: t.float32(), y: t.float32(), heading: t.uint8() },
  "Player",
);
const State = schema({ players: filtered ? t.map(Player).view() : t.map(Player) }, "State");

class FieldRoom extends Room {
  maxClients = field.spawns.length;
  state = new State();
  inputs = this.defineInput(Steer, { bufferMaxSize: 3 });
  walkers = new Map();
  cells = Array.from({ length: COLUMNS * (Math.floor(HEIGHT / CELL) + 1) }, () => []);

  onCreate() {
    this.setFixedTimestep(({ dt, tick }) => this.step(dt, tick), field.tickRate);
    // A patch straight after each step acknowledges sooner than one on a timer of its own.
    this.patchRate = null;
  }

  onJoin(client, { name }) {
    const [x, y] = field.spawns[this.walkers.size];
    const player = new Player({ name, x, y, heading: 0 });
    this.state.players.set(client.sessionId, player);
    if (filtered) client.view = new StateView();
    const inputs = this.inputs.get(client.sessionId);
    const walker = { client, player, inputs, x, y, vx: 0, vy: 0, dx: 0, dy: 0, seen: new Map() };
    this.walkers.set(client.sessionId, walker);
  }

  onLeave(client) {
    this.walkers.delete(client.sessionId);
    this.state.players.delete(client.sessionId);
  }

  step(seconds, tick) {
    for (const walker of this.walkers.values()) {
      const input = walker.inputs.next();
      if (input) {
        walker.dx = input.x / MOVE_STEPS;
        walker.dy = input.y / MOVE_STEPS;
        walker.player.heading = input.heading;
      }
      move(walker, walker.dx, walker.dy, field, seconds);
      walker.player.x = walker.x;
      walker.player.y = walker.y;
    }
    if (filtered) this.updateViews(tick);
    this.broadcastPatch();
  }

  updateViews(tick) {
    for (const cell of this.cells) cell.length = 0;
    for (const walker of this.walkers.values()) {
      this.cells[Math.floor(walker.y / CELL) * COLUMNS + Math.floor(walker.x / CELL)].push(walker);
    }
    for (const walker of this.walkers.values()) this.updateView(walker, tick);
  }

  updateView({ client, seen, x, y }, tick) {
    const { view, body } = field;
    const left = clamp(x + (body.width - view.width) / 2, WIDTH - view.width) - body.width;
    const top = clamp(y + (body.height - view.height) / 2, HEIGHT - view.height) - body.height;
    const right = Math.min(left + body.width + view.width, WIDTH);
    const bottom = Math.min(top + body.height + view.height, HEIGHT);
    for (let row = Math.max(0, Math.floor(top / CELL)); row * CELL <= bottom; row++) {
      for (let column = Math.max(0, Math.floor(left / CELL)); column * CELL <= right; column++) {
        for (const other of this.cells[row * COLUMNS + column]) {
          if (other.x < left || other.x > right || other.y < top || other.y > bottom) continue;
          if (!seen.has(other)) client.view.add(other.player);
          seen.set(other, tick);
        }
      }
    }
    for (const [other, seenAt] of seen) {
      if (seenAt === tick) continue;
      client.view.remove(other.player);
      seen.delete(other);
    }
  }
}

function clamp(value, most) {
  return Math.max(0, Math.min(value, most));
}

const transport = new WebSocketTransport();
const server = defineServer({ transport, greet: false, rooms: { field: defineRoom(FieldRoom) } });
await server.listen(0, "127.0.0.1");
console.log(`ws://127.0.0.1:${transport.server.address().port}`);
