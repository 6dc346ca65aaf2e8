// Runs Pyodide off the page's thread. worker.py answers; this only loads it and carries messages.
const fail = (error) => postMessage({ failed: String(error).trim().split("\n").at(-1) });

// Pyodide reports no progress, and waits for ever if its WebAssembly fails. So watch both for it.
function watchLoading() {
  const { fetch } = self, { instantiateStreaming } = WebAssembly;
  async function count(response) {
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      postMessage({ fetched: part.value.length });
    }
  }
  self.fetch = (...request) => {
    const response = fetch(...request);
    response.then((whole) => count(whole.clone())).catch(fail);
    return response;
  };
  WebAssembly.instantiateStreaming = (...source) => {
    const instance = instantiateStreaming(...source);
    instance.catch(fail);
    return instance;
  };
}

async function load(setUp) {
  watchLoading();
  const { loadPyodide } = await import("./pyodide.mjs");
  // The book changes with every build, and must match the page.
  const book = fetch("book.zip", { cache: "no-cache" }).then((response) => response.arrayBuffer());
  const [pyodide, archive] = await Promise.all([loadPyodide({ indexURL: new URL(".", location).href }), book]);
  pyodide.unpackArchive(archive, "zip");
  const { start, answer } = pyodide.pyimport("tools.site.worker");
  start((limit) => postMessage({ limit: JSON.parse(limit) }), setUp);
  return answer;
}

let answer;
self.onmessage = async ({ data }) => {
  try {
    if (!answer) {
      answer = await load(data);
      return postMessage({ done: true });
    }
    const reply = answer(JSON.stringify(data));
    postMessage({ done: reply.toJs() });
    reply.destroy();
  } catch (error) {
    fail(error);
  }
};
