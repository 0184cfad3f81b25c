// Deadlines are in the server's time, and this device's clock may be wrong.

let serverAheadMs = 0;

/**
 * `Date` is in whole seconds and was written some time during the request, so it only bounds the difference
 * between the clocks. The estimate moves no further than it must, which keeps a countdown steady.
 * @param {Response} response
 * @param {number} sentAt
 */
export function noteServerTime(response, sentAt) {
  const stamped = Date.parse(response.headers.get("Date") ?? "");
  if (Number.isNaN(stamped)) return;
  const [least, most] = [stamped - Date.now(), stamped + 1000 - sentAt];
  serverAheadMs = Math.min(Math.max(serverAheadMs, least), most);
}

/** @param {string} deadline */
export function secondsUntil(deadline) {
  return Math.max(0, Math.ceil((Date.parse(deadline) - Date.now() - serverAheadMs) / 1000));
}

/**
 * Such as `0:09` or `23:59:59`.
 * @param {number} total
 */
export function formatSeconds(total) {
  const [hours, minutes, seconds] = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  const parts = hours ? [hours, minutes, seconds] : [minutes, seconds];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}
