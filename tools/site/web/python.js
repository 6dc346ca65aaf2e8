// The page's side of the worker: it starts Python, asks it one thing at a time, and keeps the time.
import { unpack } from "../../../aoc_helpers/player/web/canvas.js";

const FROM_DISK = "Python cannot start in a page that is opened from disk: serve the site with “make serve”.";
const NOT_BUILT = "This site was built without Python: build it again where npm works.";
const STOPPED = "Stopped.", STUCK = "Stopped: it ran past its time limit. Is there an endless loop?";
const GRACE = 3; // Seconds that Python has to stop a call by itself, before its worker is ended.

// `download` is the number of bytes to fetch. `show` is told of { loading, percent }, { missing } or {}.
export function connect(setUp, download, show) {
  const waiting = new Set(); // Each is a way to tell someone what they are waiting for.
  const obstacle = location.protocol === "file:" ? FROM_DISK : download ? "" : NOT_BUILT;
  let worker, ready, state = {}, queue = Promise.resolve();

  function report(next) {
    state = next;
    show(state);
    for (const tell of waiting) tell(state.loading ?? "Working…");
  }

  // Resolves to { done } or { failed }. After the second, the worker is gone.
  const exchange = (message, progress, signal) => new Promise((resolve) => {
    let timer;
    const stop = () => end({ failed: STOPPED });
    function end(result) {
      clearTimeout(timer);
      signal?.removeEventListener("abort", stop);
      if (!result.done) {
        worker.terminate();
        worker.onmessage = worker.onerror = ready = null; // Its last error must not end the next one.
      }
      resolve(result);
    }
    signal?.addEventListener("abort", stop);
    worker.onerror = (event) => {
      event.preventDefault();
      end({ failed: event.message ?? "its worker did not start" });
    };
    worker.onmessage = ({ data }) => {
      if ("progress" in data) return progress(data.progress);
      if (!("seconds" in data)) return end(data);
      clearTimeout(timer);
      if (data.seconds < Infinity) timer = setTimeout(end, 1000 * (data.seconds + GRACE), { failed: STUCK });
    };
    worker.postMessage(message);
  });

  async function load() {
    if (obstacle) return report({ missing: obstacle });
    let fetched = 0;
    function progress(more) {
      fetched += more;
      const percent = Math.floor((100 * fetched) / download);
      report({ loading: percent < 100 ? `Loading Python: ${percent}%` : "Starting Python…", percent });
    }
    progress(0);
    worker = new Worker("python/worker.js", { type: "module" });
    const { failed } = await exchange(setUp, progress);
    report(failed ? { missing: `Python could not be loaded (${failed}). Try again.`, retry: true } : {});
  }

  const start = () => (ready ??= load());

  async function send(request, tell, signal) {
    await start();
    if (state.missing) return { error: state.missing };
    if (signal?.aborted) return { error: STOPPED };
    const { done, failed } = await exchange(request, tell, signal);
    if (done) return unpack(done);
    start();
    return { error: [STOPPED, STUCK].includes(failed) ? failed : `Python stopped, and starts afresh. ${failed}` };
  }

  // Resolves to Python's reply, or to { error }. The `signal` stops it, even before its turn.
  function ask(request, tell, signal) {
    if (state.loading) tell(state.loading);
    waiting.add(tell);
    const reply = queue.then(() => send(request, tell, signal)).catch((error) => ({ error: String(error) }));
    const stopped = new Promise((resolve) => signal?.addEventListener("abort", () => resolve({ error: STOPPED })));
    queue = reply;
    return Promise.race([reply, stopped]).finally(() => waiting.delete(tell));
  }

  return { start, ask, possible: !obstacle };
}
