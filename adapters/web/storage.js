// Lists that the browser keeps in localStorage.

/** @type {Map<string, unknown[]>} The lists that could not be stored. They last as long as the page. */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {any[]}
 */
export function readList(key) {
  try {
    const list = unstored.get(key) ?? JSON.parse(localStorage.getItem(key) ?? "[]");
    return Array.isArray(list) ? list.filter((item) => item?.id) : [];
  } catch {
    return [];
  }
}

/**
 * @param {string} key
 * @param {unknown[]} list
 */
export function writeList(key, list) {
  try {
    localStorage.setItem(key, JSON.stringify(list));
    unstored.delete(key);
  } catch {
    unstored.set(key, list);
  }
}
