// The page's address. `hashchange` comes some time after it has changed, so a screen that the reader has left may not
// know yet. Screens therefore change it only through this file, where they cannot undo the reader's own step.

let screen = new AbortController();
let shownAddress = "";

/** @param {(address: string, signal: AbortSignal) => void} show Its signal is aborted on leaving the screen. */
export function followAddress(show) {
  function showCurrent() {
    screen.abort();
    [screen, shownAddress] = [new AbortController(), location.hash];
    show(shownAddress, screen.signal);
  }
  addEventListener("hashchange", showCurrent);
  showCurrent();
}

/** @param {AbortSignal} signal A screen's. */
export const isLeft = (signal) => signal.aborted || location.hash !== shownAddress;

/** @type {(address: string, signal: AbortSignal) => void} */
export function goTo(address, signal) {
  if (!isLeft(signal)) location.assign(address);
}

/**
 * Leaves no way back to the screen.
 * @type {(address: string, signal: AbortSignal) => void}
 */
export function goForGood(address, signal) {
  if (!isLeft(signal)) location.replace(address);
}

/**
 * Gives the screen another address, without showing it anew.
 * @type {(address: string, signal: AbortSignal) => void}
 */
export function readdress(address, signal) {
  if (isLeft(signal)) return;
  history.replaceState(null, "", address);
  shownAddress = location.hash;
}
