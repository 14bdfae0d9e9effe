// Loads data. It comes as scripts that call `stillframe.receive`, which also works on file://.

const page = JSON.parse(document.getElementById("sf-page").textContent);

const say = (key, values = {}) =>
  page.strings[key].replace(/\{(\w+)\}/g, (whole, name) => values[name] ?? whole);

// About 50 KB each. The least recently used go first, so a long drag takes bounded memory.
const KEPT_CHUNKS = 200;
const loads = new Map();
const arrived = new Map();

window.stillframe = { receive: (key, value) => arrived.set(key, value) };

function load(key) {
  if (arrived.has(key)) return Promise.resolve(arrived.get(key)); // it came inside the page
  const loading = loads.get(key) ?? request(key);
  loads.delete(key);
  loads.set(key, loading);
  if (loads.size > KEPT_CHUNKS) loads.delete([...loads.keys()].find((each) => each !== "vega"));
  return loading;
}

function request(key) {
  return new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = page.root + (key === "vega" ? page.vega : `static/data/${key}.js`);
    script.onload = script.onerror = () => {
      script.remove();
      if (arrived.has(key)) {
        resolve(arrived.get(key));
        arrived.delete(key);
      } else {
        loads.delete(key); // the next move tries again
        reject(new LoadError(key));
      }
    };
    document.head.append(script);
  });
}

class LoadError extends Error {}
