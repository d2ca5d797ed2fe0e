// JSON in the browser's storage, or in memory where that is blocked or full.

function shelf(area) {
  const unsaved = new Map();
  // Two deployments can share an origin under different path prefixes.
  const full = (name) => `knockhouse:${location.pathname}:${name}`;
  return {
    get(name) {
      try {
        return unsaved.has(name) ? unsaved.get(name) : JSON.parse(window[area].getItem(full(name)));
      } catch {
        return null;
      }
    },
    set(name, value) {
      try {
        window[area].setItem(full(name), JSON.stringify(value));
        unsaved.delete(name);
      } catch {
        unsaved.set(name, value);
      }
    },
  };
}

export const tab = shelf("sessionStorage");
export const device = shelf("localStorage");
