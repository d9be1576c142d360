// What this screen remembers across a reload. Some browsers forbid storage; the page still works.

function store(name) {
  return {
    get(key) {
      try {
        return window[name].getItem(`voicecaller.1.${key}`);
      } catch (forbidden) {
        return null;
      }
    },
    set(key, value) {
      try {
        window[name].setItem(`voicecaller.1.${key}`, value);
      } catch (forbidden) {
        // It then lasts until the page is closed.
      }
    },
  };
}

export const forDevice = store("localStorage");
export const forTab = store("sessionStorage");
