// What must still be so in a game for a player's press to mean what they meant by it.

/** @import { Seen } from "../noughts.js" */

export const UNCONDITIONAL = ["resign", "abort", "say"];

/** @param {Seen} game */
export const positionOf = ({ status, moves }) => JSON.stringify([status, moves]);

/**
 * @param {string} action The method's name.
 * @param {Seen} seen
 * @param {Seen} now
 */
export function stillApplies(action, seen, now) {
  if (UNCONDITIONAL.includes(action)) return true;
  const isSameOffer = JSON.stringify(seen.offer) === JSON.stringify(now.offer);
  if (action === "clearOffer") return isSameOffer;
  // Accepting is the same call as offering. Two offers that cross are an agreement, unless they are to undo.
  const needsOffer = action === "undo" || action === seen.offer?.kind;
  return positionOf(seen) === positionOf(now) && (isSameOffer || !needsOffer);
}
