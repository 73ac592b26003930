// What the browser keeps across a reload. It may be full or switched off, and everything else must still work.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/**
 * @param {Area} area
 * @param {string} key
 * @returns {any} Undefined if there is nothing.
 */
export function recall(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "");
  } catch {
    return undefined;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value Undefined takes the key away.
 */
export function keep(area, key, value) {
  try {
    // If the new value does not fit, an older one must not stand in for it.
    window[area].removeItem(key);
    if (value !== undefined) window[area].setItem(key, JSON.stringify(value));
  } catch {
    // It is still in memory, for as long as the page is open.
  }
}

/**
 * @param {Area} area
 * @param {string} prefix
 * @returns {string[]}
 */
export function keysWith(area, prefix) {
  try {
    return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
