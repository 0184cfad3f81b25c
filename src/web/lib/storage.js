// What this browser remembers, as JSON in localStorage.

const PREFIX = "noughts.";

/**
 * Keeps a value until the page closes, where storage is blocked or full.
 * @type {Map<string, string>}
 */
const unsaved = new Map();

/**
 * @param {string} name
 * @returns {any} Undefined if there is none.
 */
export function load(name) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Undefined removes it.
 */
export function save(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value ?? null));
  }
}

/**
 * The rest of each name that starts with `start`.
 * @param {string} start
 */
export function namesAfter(start) {
  const names = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(PREFIX)) names.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so everything is in `unsaved`.
  }
  return [...names].filter((name) => name.startsWith(start) && load(name)).map((name) => name.slice(start.length));
}

/**
 * A stored map that keeps only the entries that were set last.
 * @template Value
 */
export class Recent {
  /**
   * @param {string} name
   * @param {number} limit
   */
  constructor(name, limit) {
    this.name = name;
    this.limit = limit;
  }

  /** @returns {[string, Value][]} Newest first. */
  entries() {
    return load(this.name) ?? [];
  }

  /** @param {string} id */
  get(id) {
    return new Map(this.entries()).get(id);
  }

  /**
   * @param {string} id
   * @param {Value | undefined} value Undefined removes it.
   */
  set(id, value) {
    if (JSON.stringify(value) === JSON.stringify(this.get(id))) return;
    const others = this.entries().filter(([other]) => other !== id);
    save(this.name, value === undefined ? others : [[id, value], ...others].slice(0, this.limit));
  }
}
