// The page's side of the worker: it starts Python, asks it one thing at a time, and keeps the time.
import { unpack } from "../../../aoc_helpers/player/web/canvas.js";

const FROM_DISK = "Python cannot start in a page that is opened from disk: serve the site with “make serve”.";
const NOT_BUILT = "This site was built without Python: build it again where npm works.";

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

  // Resolves to { done }, { failed } or { stuck }. After either of the last two, the worker is gone.
  const exchange = (message, progress) => new Promise((resolve) => {
    let timer;
    function end(result) {
      clearTimeout(timer);
      if (!result.done) {
        worker.terminate();
        worker.onmessage = ready = null;
      }
      resolve(result);
    }
    worker.onerror = (event) => {
      event.preventDefault();
      end({ failed: event.message ?? "its worker did not start" });
    };
    worker.onmessage = ({ data }) => {
      if ("fetched" in data) return progress?.(data.fetched);
      if (!("limit" in data)) return end(data);
      clearTimeout(timer);
      if (data.limit) timer = setTimeout(end, 1000 * data.limit.seconds, { stuck: data.limit });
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

  async function send(request) {
    await start();
    if (state.missing) return { error: state.missing };
    const { done, failed, stuck } = await exchange(request);
    if (done) return unpack(done);
    start();
    return stuck ? { error: stuck.error, stuck: stuck.call } : { error: `Python stopped, and starts afresh. ${failed}` };
  }

  // Resolves to Python's reply, or to { error }.
  function ask(request, tell) {
    if (state.loading) tell(state.loading);
    waiting.add(tell);
    queue = queue.then(() => send(request)).catch((error) => ({ error: String(error) }));
    return queue.finally(() => waiting.delete(tell));
  }

  return { start, ask, possible: !obstacle };
}
