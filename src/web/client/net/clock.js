// Deadlines are in the server's time, and this device's clock may be wrong.

const SAMPLES = 7;
/** A `Date` is in whole seconds, and a ping is seldom held up for longer. */
const SLACK_MS = 1000;

export class ServerClock {
  aheadMs = 0;
  /** @type {{ least: number, most: number }[]} */
  #samples = [];

  now() {
    return Date.now() + this.aheadMs;
  }

  /**
   * A stamp only bounds the difference between the clocks. The estimate goes by most of the last few, and moves no
   * further than it must, so one wrong replica does not shake a countdown.
   * @param {string | null} stamp
   * @param {number} askedAt
   */
  note(stamp, askedAt = Date.now()) {
    const stamped = Date.parse(stamp ?? "");
    if (Number.isNaN(stamped)) return;
    const sample = { least: stamped - Date.now(), most: stamped + SLACK_MS - askedAt };
    this.#samples = [...this.#samples, sample].slice(-SAMPLES);
    const middle = (this.#samples.length - 1) >> 1;
    const least = this.#samples.map((one) => one.least).sort((a, b) => a - b)[middle];
    const most = this.#samples.map((one) => one.most).sort((a, b) => b - a)[middle];
    this.aheadMs = Math.min(Math.max(this.aheadMs, least), most);
  }
}
