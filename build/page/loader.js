// Downloads the self-hosted runtime and the game, then steps Python once for each frame.
(() => {
  "use strict";
  const STALLED_MS = 20000;
  const ERROR_LINES_KEPT = 200;
  // The smallest module that uses a SIMD value.
  const SIMD_PROBE = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123);

  const element = (id) => document.getElementById(id);
  const hasFailed = () => !element("failure").hidden;
  const downloads = JSON.parse(element("downloads").textContent);
  const measured = [downloads.wasm, downloads.library, downloads.game];
  const pending = new Set();
  let stallTimer;

  function showProgress() {
    const sum = (term) => measured.reduce((total, file) => total + term(file), 0);
    const done = sum((file) => file.weight * Math.min(1, (file.received ?? 0) / file.size));
    const fraction = done / sum((file) => file.weight);
    element("progress").value = fraction;
    element("status").textContent = fraction < 1 ? `Loading ${Math.floor(fraction * 100)}%` : "Starting";
    clearTimeout(stallTimer);
    if (pending.size) stallTimer = setTimeout(() => failed([...pending][0], "nothing is arriving"), STALLED_MS);
  }

  function failed(file, reason) {
    showFailure(`Could not load ${file.url}: ${reason}.\n\nCheck your connection, then try again.`);
  }

  async function download(file, load) {
    pending.add(file);
    try {
      return await load(file);
    } catch (error) {
      failed(file, error.message.replace(/\.$/, ""));
      throw error;
    } finally {
      pending.delete(file);
      showProgress();
    }
  }

  async function request(file) {
    const response = await fetch(file.url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return response;
  }

  async function count(file, response) {
    const reader = response.body.getReader();
    file.received = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      file.received += part.value.length;
      showProgress();
    }
  }

  const loadScript = (file) => new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = file.url;
    script.onerror = () => reject(new Error("the request failed"));
    script.onload = () => (window.createPython ? resolve() : reject(new Error("it is damaged")));
    document.head.append(script);
  });

  async function loadWasm(file) {
    const response = await request(file);
    const counted = count(file, response.clone());
    // Compiling while it arrives needs the right type, which not every host sends.
    const compiled = response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : response.arrayBuffer().then(WebAssembly.compile);
    return (await Promise.all([compiled, counted]))[0];
  }

  // Returns [path, bytes] for each file in an archive of compile_library.py.
  async function loadArchive(file) {
    const response = await request(file);
    const [, buffer] = await Promise.all([count(file, response.clone()), response.arrayBuffer()]);
    let bytes = new Uint8Array(buffer);
    // itch.io serves gzip so that it arrives inflated.
    if (bytes[0] === 0x1f) {
      const inflated = new Response(bytes).body.pipeThrough(new DecompressionStream("gzip"));
      bytes = new Uint8Array(await new Response(inflated).arrayBuffer());
    }
    let end = bytes.indexOf(10) + 1;
    const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
    const members = index.map(([path, size]) => [path, bytes.subarray(end, (end += size))]);
    if (end !== bytes.length) throw new Error("it is incomplete");
    return members;
  }

  function run(python, errorLines) {
    let busy = false;
    let running = true;

    // Python must not be entered while it is calling the page, nor ever again after a crash.
    function enter(call) {
      busy = true;
      errorLines.length = 0;
      const status = call();
      busy = false;
      return status;
    }

    window.stepGame = () => {
      if (busy || !running) return;
      const status = enter(python._step);
      running = status === 1;
      if (!running) showFailure(status ? errorLines.join("\n") : "The game has ended.");
    };

    window.runPython = (source) => {
      if (busy) throw new Error("Python is already running");
      python.FS.writeFile("/tmp/source.py", source);
      if (enter(python._run_source)) throw new Error(errorLines.join("\n"));
      return python.FS.readFile("/tmp/printed.txt", {encoding: "utf8"});
    };

    function frame() {
      if (running) requestAnimationFrame(frame);
      stepGame();
    }

    if (enter(python._start)) showFailure(errorLines.join("\n"));
    else frame();
  }

  async function start() {
    const [wasm, library, game] = await Promise.all([
      download(downloads.wasm, loadWasm),
      download(downloads.library, loadArchive),
      download(downloads.game, loadArchive),
      download(downloads.script, loadScript),
      showProgress(),
    ]);
    if (hasFailed()) return;
    const errorLines = [];
    const python = await new Promise((resolve, reject) => createPython({
      canvas: element("canvas"),
      instantiateWasm(imports, done) {
        WebAssembly.instantiate(wasm, imports).then(done, reject);
        return {};
      },
      printErr(line) {
        console.warn(line);
        if (errorLines.push(line) > ERROR_LINES_KEPT) errorLines.shift();
      },
    }).then(resolve, reject));
    for (const [path, bytes] of [...library, ...game]) {
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, bytes, {canOwn: true});
    }
    run(python, errorLines);
  }

  async function keepForOffline() {
    try {
      await navigator.serviceWorker.register("service-worker.js");
    } catch {
      // Forbidden in some frames and private windows, where the game just runs.
    }
  }

  if (hasFailed()) return;
  if (!WebAssembly.validate(SIMD_PROBE) || !window.DecompressionStream) {
    showFailure("This browser is too old for the game, which needs WebAssembly with SIMD: " +
      "Chrome 91, Firefox 113, Safari 16.4 or later.");
    return;
  }
  addEventListener("gameready", keepForOffline, {once: true});
  start().catch((error) => showFailure(String(error)));
})();
