// Changing sides and saying ready. Each sends a chat command.

/** @import { Score, Team } from "../game.js" */

export const READY = { label: "I am ready", command: "/ready" };

/**
 * A player can say ready for as long as a status line asks them to.
 * @type {(status?: string[]) => boolean}
 */
export const asksForReady = (status = []) => status.some((line) => line.includes(READY.command));

/** @type {(own: Score | undefined, teams: Team[], status?: string[]) => (typeof READY)[]} */
export function roundChoices(own, teams, status) {
  if (!own) return [];
  const sides = teams
    .filter(({ name }) => name !== own.team)
    .map(({ name }) => ({ label: `Join team ${name}`, command: `/team ${name}` }));
  return asksForReady(status) ? [READY, ...sides] : sides;
}
