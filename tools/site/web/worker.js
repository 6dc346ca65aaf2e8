// Runs Pyodide off the page's thread. worker.py answers; this only loads it and carries messages.
const fail = (error) => postMessage({ failed: String(error).trim().split("\n").at(-1) });

// Pyodide reports no progress, and waits for ever if its WebAssembly fails. So watch both for it.
function watchLoading() {
  const { fetch } = self, { instantiateStreaming } = WebAssembly;
  async function count(response) {
    if (!response.ok) throw new Error(`${response.status} for ${response.url}`);
    const reader = response.body.getReader();
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      postMessage({ progress: part.value.length });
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

// Gives clock.py its way to set an alarm. Python keeps reading entry 0 of its interrupt buffer, for
// a signal. Another thread could write one only in shared memory, which a static host cannot allow.
// So the entry looks at the time itself.
function alarm(pyodide) {
  const SIGALRM = 14, READS_PER_LOOK = 200, RING_AGAIN = 100; // Milliseconds, in case it is caught.
  let due = Infinity, reads = 0;
  pyodide.setInterruptBuffer({
    get 0() {
      if (++reads % READS_PER_LOOK || performance.now() < due) return 0;
      due = performance.now() + RING_AGAIN;
      return SIGALRM;
    },
    set 0(_) {},
  });
  return (seconds = Infinity) => {
    due = performance.now() + 1000 * seconds;
    postMessage({ seconds });
  };
}

async function load(setUp) {
  watchLoading();
  const { loadPyodide } = await import("./pyodide.mjs");
  // The book changes with every build, and must match the page.
  const book = fetch("book.zip", { cache: "no-cache" }).then((response) => response.arrayBuffer());
  const [pyodide, archive] = await Promise.all([loadPyodide({ indexURL: new URL(".", location).href }), book]);
  pyodide.unpackArchive(archive, "zip");
  const { start } = pyodide.pyimport("tools.site.worker");
  return start(setUp, alarm(pyodide), (progress) => postMessage({ progress }));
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
