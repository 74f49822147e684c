// Fetches the files of the self-hosted runtime, showing progress and saying which one failed.
const STALLED_MS = 20000;
const IN_FLIGHT_BYTES = 100_000;
const element = (id) => document.getElementById(id);
const hasFailed = () => !element("failure").hidden;
const downloads = JSON.parse(element("downloads").textContent);
const measured = Object.values(downloads);
const pending = new Set();
let stallTimer;
let isStalled = false;

function showProgress() {
  const sum = (term) => measured.reduce((total, file) => total + term(file), 0);
  const done = sum((file) => file.weight * Math.min(1, (file.received ?? 0) / file.size));
  const fraction = done / sum((file) => file.weight);
  element("progress").value = fraction;
  element("status").textContent = fraction < 1 ? `Loading ${Math.floor(fraction * 100)}%` : "Starting";
  endStall();
  if (pending.size) stallTimer = setTimeout(reportStall, STALLED_MS);
}

// A train comes out of its tunnel, so the download is left running behind the message.
function reportStall() {
  isStalled = !hasFailed();
  showFailure("The game will start by itself if the connection comes back.\n\n" +
    `${[...pending][0].url}: nothing is arriving.`, "Waiting for the connection");
}

function endStall() {
  clearTimeout(stallTimer);
  if (isStalled) [element("failure").hidden, element("loading").hidden] = [true, false];
  isStalled = false;
}

function failed(file, reason) {
  endStall();
  showFailure(`Could not load ${file.url}: ${reason}.\n\nCheck your connection, then try again.`);
}

async function download(file, load) {
  pending.add(file);
  showProgress();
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
  const response = await (file === downloads.wasm ? earlyWasm : fetch(file.url));
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response;
}

async function count(file, response) {
  const reader = response.body.getReader();
  file.received = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    file.received += part.value.length;
    file.onProgress?.();
    showProgress();
  }
  file.received = file.size;
  file.onProgress?.();
}

// Resolves just before the file is in, so that a request made then finds the line free.
const nearlyDone = (file) => new Promise((resolve) => {
  file.onProgress = () => (1 - file.received / file.size) * file.weight < IN_FLIGHT_BYTES && resolve();
});

async function loadBytes(file) {
  const response = await request(file);
  const [, buffer] = await Promise.all([count(file, response.clone()), response.arrayBuffer()]);
  return new Uint8Array(buffer);
}

async function loadScript(file) {
  const bytes = await loadBytes(file);
  if (bytes.length < file.size) throw new Error("it is incomplete");
  const script = document.createElement("script");
  script.textContent = new TextDecoder().decode(bytes);
  document.head.append(script);
}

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
  let bytes = await loadBytes(file);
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
