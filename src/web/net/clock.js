// Deadlines are in the server's time, and this device's clock may be wrong.

let serverAheadMs = 0;

/**
 * `Date` is in whole seconds and was written some time during the request, so it only bounds the difference
 * between the clocks. The estimate moves no further than it must, which keeps a countdown steady.
 * @param {Response} response Never one from a cache, whose `Date` is old.
 * @param {number} sentAt
 */
export function noteDate(response, sentAt) {
  const stamped = Date.parse(response.headers.get("Date") ?? "");
  if (Number.isNaN(stamped)) return;
  const [least, most] = [stamped - Date.now(), stamped + 1000 - sentAt];
  serverAheadMs = Math.min(Math.max(serverAheadMs, least), most);
}

/**
 * A ping may have been held up on its way, so the server's time is at least this.
 * @param {string} now
 */
export function notePing(now) {
  serverAheadMs = Math.max(serverAheadMs, Date.parse(now) - Date.now());
}

export const serverNow = () => Date.now() + serverAheadMs;

/** @param {string} deadline */
export const secondsUntil = (deadline) => Math.max(0, Math.ceil((Date.parse(deadline) - serverNow()) / 1000));
