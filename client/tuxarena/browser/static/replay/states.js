// A stored frame as a `state` message.

/** @import { Message } from "../game.js" */
/** @import { Frame, Sight } from "./recording.js" */

/** What an xtux state lists only as far as its player sees. Each item is an id, or starts with one. */
const IN_VIEW = ["events", "switched_on", "swinging", "effects"];
const INVISIBLE = 512;

/**
 * A player's sight. While they are not in, that of the first who is.
 * @type {(frame: Frame | undefined, player: number | undefined) => Sight | undefined}
 */
export const sightOf = (frame, player) =>
  frame?.sights.find(([id]) => id === player) ?? frame?.sights[0];

/** @type {(game: string, level: any, frame: Frame, sight: Sight) => Message} */
export function stateOf(game, level, frame, [player, own, places]) {
  const seen =
    game === "xtux"
      ? seenByAnybody(level, frame, player)
      : places && { entities: places.map((place) => frame.rows[place]) };
  return { type: "state", tick: frame.tick, ack: 0, ...own, ...seen };
}

/**
 * An xtux player sees only what is near. Their sights together let the camera roam.
 * @type {(level: any, frame: Frame, player: number) => Record<string, unknown[]>}
 */
function seenByAnybody(level, { rows, sights }, player) {
  const fields = sights.map(([, own]) => own);
  const visible = fields.map(({ me }) => me).filter(({ looks = 0 }) => !(looks & INVISIBLE));
  const everything = merged([...visible.map((me) => rowOf(level, me)), ...rows]);
  const lists = IN_VIEW.map((name) => [name, merged(fields.flatMap((own) => own[name] ?? []))]);
  return { ...Object.fromEntries(lists), entities: everything.filter(([id]) => id !== player) };
}

/**
 * In order of id. Of two with the same, the later is kept.
 * @type {(items: any[]) => any[]}
 */
function merged(items) {
  const byId = new Map(items.map((item) => [item[0] ?? item, item]));
  return [...byId.keys()].sort((a, b) => a - b).map((id) => byId.get(id));
}

/**
 * A player whom nobody saw has no stored row.
 * @type {(level: {kinds: {health: number}[], weapons: {name: string}[]}, me: any) => number[]}
 */
function rowOf({ kinds, weapons }, me) {
  const weapon = weapons.findIndex(({ name }) => name === me.weapon);
  const health = Math.ceil((100 * me.health) / (kinds[me.kind].health || 1));
  const [stance, looks, owner] = [me.alive ? 0 : 1, me.looks ?? 0, 0];
  return [
    me.id,
    me.kind,
    me.x,
    me.y,
    me.heading,
    stance,
    me.vx,
    me.vy,
    looks,
    weapon,
    health,
    owner,
  ];
}
