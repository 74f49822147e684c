// The game's way to the page: input, sound, storage, dialogs and screen readers.
// Python calls gameBridge("") once a frame for news, and gameBridge(JSON) for everything else.
(() => {
  "use strict";
  const STORAGE_PREFIX = "pygame-tetris/"; // games on itch.io share one origin
  const MOST_FILE_BYTES = 64e6;
  const canvas = document.getElementById("canvas");

  const element = (tag, properties = {}, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  };

  // ---- News for the game

  let news = [];
  let running = false;
  const tell = (kind, at, ...details) => running && news.push([kind, at, ...details]);
  const tellNow = (kind, ...details) => tell(kind, performance.now(), ...details);

  // Stock pygbag reads text as Latin-1, so only ASCII crosses.
  const asciiJson = (value) =>
    JSON.stringify(value ?? null).replace(
      /[\u007f-\uffff]/g,
      (character) => "\\u" + character.charCodeAt(0).toString(16).padStart(4, "0"),
    );

  function poll() {
    if (screenMayDiffer || deviceRatio !== devicePixelRatio) reportScreen();
    if (padsSeen) readPads();
    const now = performance.now();
    measureRate(now);
    if (!news.length) return "";
    const aged = news.map(([kind, at, ...details]) => [kind, Math.max(0, now - at), ...details]);
    news = [];
    return asciiJson(aged);
  }

  // ---- The screen

  const safeArea = element("div", { id: "safe-area" });
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const MOST_STOCK_PIXELS = 4e6; // the stock runtime, which has a `config`, copies every frame whole
  let deviceRatio = devicePixelRatio;
  let ratio = deviceRatio;
  let screenMayDiffer = false;
  let lastScreen = "";

  function measureScreen() {
    const box = canvas.getBoundingClientRect();
    ratio = deviceRatio = devicePixelRatio;
    if (window.config) ratio = Math.min(ratio, Math.sqrt(MOST_STOCK_PIXELS / (box.width * box.height)));
    const style = getComputedStyle(safeArea);
    const pixels = (length) => Math.round(length * ratio);
    const insets = ["Top", "Right", "Bottom", "Left"].map((side) => parseFloat(style["padding" + side]) || 0);
    const size = [box.width, box.height].map((length) => Math.max(1, pixels(length)));
    const measured = [size, ratio, insets.map(pixels), calm.matches];
    lastScreen = JSON.stringify(measured);
    return measured;
  }

  function reportScreen() {
    screenMayDiffer = false;
    const before = lastScreen;
    const measured = measureScreen();
    if (lastScreen !== before) tellNow("screen", ...measured);
  }

  const checkScreen = () => (screenMayDiffer = true);
  new ResizeObserver(checkScreen).observe(canvas);
  addEventListener("resize", checkScreen);
  addEventListener("orientationchange", checkScreen);
  calm.addEventListener("change", checkScreen);

  // The game fits background work into the display's frame, so it needs to know its length.
  let lastFrameAt = 0;
  let gaps = [];
  let frameMs = 1000 / 60;
  function measureRate(now) {
    gaps.push(now - lastFrameAt);
    lastFrameAt = now;
    if (gaps.length < 60) return;
    const median = Math.min(1000 / 60, Math.max(2, gaps.sort((a, b) => a - b)[30]));
    gaps = [];
    if (Math.abs(median - frameMs) > 1) tellNow("rate", (frameMs = median));
  }

  // ---- Keys. They are taken before SDL sees them, because SDL cancels the browser's shortcuts.

  const inPage = (event) => event.target instanceof Element && event.target.closest("dialog, button, a");
  const SCROLLS = /^(Arrow|Page|Space$|Home$|End$)/;
  const BROWSERS_OWN = /^(F\d+|Tab|AltLeft|AltRight)$/;

  function onKey(event) {
    if (!running) return;
    event.stopImmediatePropagation();
    const { code, key, timeStamp, ctrlKey, metaKey } = event;
    const down = event.type === "keydown";
    if (inPage(event)) return void (event.type === "keyup" && tell("key", timeStamp, code, false, ""));
    if (event.type === "keypress" || !code || BROWSERS_OWN.test(code)) return;
    // macOS reports no key-up while Command is held.
    if (code.startsWith("Meta")) return void tell("change", timeStamp, "keys_lost");
    if (down && event.altKey) return;
    if (!metaKey && (!ctrlKey || SCROLLS.test(code) && !code.startsWith("Page"))) event.preventDefault();
    if (event.repeat) return;
    wakeAudio();
    const label = key?.length === 1 && key !== " " ? key.toUpperCase() : "";
    if (down && label && !event.shiftKey) tell("labels", timeStamp, { [code]: label });
    const shortcut = label && (ctrlKey || metaKey) ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${label}` : "";
    if (metaKey && !shortcut && down) return;
    // Caps Lock on macOS goes down when it lights and up when it goes out: each is a tap.
    const macCapsLock = code === "CapsLock" && /Mac/.test(navigator.platform);
    tell("key", timeStamp, code, down || macCapsLock, shortcut);
    if (macCapsLock || (down && metaKey)) tell("key", timeStamp, code, false, "");
  }
  for (const type of ["keydown", "keyup", "keypress"]) addEventListener(type, onKey, true);

  function readLayout() {
    navigator.keyboard?.getLayoutMap?.().then(
      (layout) => tellNow("labels", Object.fromEntries([...layout].map(([code, key]) => [code, key.toUpperCase()]))),
      () => {}, // refused in frames; labels are then learnt as keys are pressed
    );
  }

  // ---- Pointers

  const PHASES = { pointerdown: "down", pointermove: "move", pointerup: "up", pointercancel: "cancel" };
  for (const [type, phase] of Object.entries(PHASES)) {
    canvas.addEventListener(type, (event) => {
      const touch = event.pointerType !== "mouse";
      if (!touch && phase !== "move" && event.button > 0) return;
      if (phase === "down") {
        window.focus(); // in a frame, keys stay dead without this
        canvas.focus({ preventScroll: true });
        if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
      }
      if (phase !== "move") wakeAudio();
      const box = canvas.getBoundingClientRect();
      const x = Math.round((event.clientX - box.left) * ratio);
      const y = Math.round((event.clientY - box.top) * ratio);
      tell("pointer", event.timeStamp, event.pointerId, phase, x, y, touch);
      // Safari allows the clipboard, files and full screen only inside the touch itself.
      if (phase === "up" && touch && running) window.stepGame?.();
    });
  }

  const SDL_HEARS = "touchstart touchmove touchend touchcancel mousedown mousemove mouseup wheel contextmenu gesturestart";
  for (const type of SDL_HEARS.split(" ")) {
    const swallow = (event) => {
      if (event.target !== canvas) return;
      event.stopImmediatePropagation();
      if (type === "wheel" && event.ctrlKey) return; // the browser's zoom
      if (event.cancelable) event.preventDefault();
      if (type === "wheel") tell("wheel", event.timeStamp, event.deltaY / (event.deltaMode ? 3 : 100));
    };
    addEventListener(type, swallow, { capture: true, passive: false });
  }

  // ---- Focus. A hidden tab gets no frames, so the game is given one in which to pause and save.

  function loseFocus() {
    tellNow("change", "focus_lost");
    // A dialog that opens from inside a frame also takes the focus.
    if (running && !insideCall) window.stepGame?.();
  }
  addEventListener("blur", loseFocus);
  addEventListener("pagehide", loseFocus);
  addEventListener("focus", readLayout);
  document.addEventListener("visibilitychange", () => document.hidden && loseFocus());

  // ---- Gamepads

  const PAD_B = 1;
  let padsSeen = false;
  const padStates = new Map();
  for (const [type, change] of [["gamepadconnected", "pad_found"], ["gamepaddisconnected", "pad_lost"]]) {
    const onPad = (event) => {
      event.stopImmediatePropagation();
      padsSeen = true;
      padStates.delete(event.gamepad?.index);
      tellNow("change", change);
      if (change === "pad_found" && event.gamepad?.mapping === "") {
        tellNow("notice", "The browser does not know this pad. Bind its buttons in Settings.");
      }
    };
    addEventListener(type, onPad, true);
  }

  function readPads() {
    for (const pad of navigator.getGamepads()) {
      if (!pad) continue;
      const last = padStates.get(pad.index) ?? { buttons: [], axes: [] };
      const buttons = pad.buttons.slice(0, 16).map((button) => button.pressed);
      const axes = pad.axes.slice(0, 2).map((value) => Math.round(value * 50) / 50);
      const at = Math.max(lastFrameAt, pad.timestamp || 0);
      const dialog = document.querySelector(".game-dialog");
      buttons.forEach((down, index) => {
        if (down === !!last.buttons[index]) return;
        wakeAudio();
        if (!(down && dialog)) tell("pad", at, pad.index, index, down);
        else if (index === PAD_B) dialog.close("");
      });
      axes.forEach((value, index) => value !== (last.axes[index] ?? 0) && tell("stick", at, pad.index, index, value));
      padStates.set(pad.index, { buttons, axes });
    }
  }

  // ---- Sound. Web Audio mixes on its own thread, so a long frame cannot make it crackle.

  let audio = null;
  function wakeAudio() {
    try {
      audio ??= new AudioContext({ latencyHint: "interactive" });
      if (audio.state !== "running") audio.resume().catch(() => {});
    } catch {
      // No audio device: the game plays silently.
    }
  }

  const panners = new Map();
  function pannerAt(exact) {
    const pan = Math.round(exact * 10) / 10;
    if (!panners.has(pan)) {
      panners.set(pan, new StereoPannerNode(audio, { pan }));
      panners.get(pan).connect(audio.destination);
    }
    return panners.get(pan);
  }

  function play(tones) {
    if (audio?.state !== "running") return;
    for (const [hz, lengthMs, gain, type, glide, pan, delayMs] of tones) {
      const start = audio.currentTime + delayMs / 1000;
      const end = start + lengthMs / 1000;
      const oscillator = audio.createOscillator();
      oscillator.type = type;
      oscillator.frequency.value = hz;
      if (glide !== 1) oscillator.frequency.setValueAtTime(hz, start).exponentialRampToValueAtTime(hz * glide, end);
      const envelope = audio.createGain();
      envelope.gain.setValueAtTime(0, start).linearRampToValueAtTime(gain, start + 0.004);
      envelope.gain.exponentialRampToValueAtTime(gain / 1000, end);
      oscillator.connect(envelope).connect(pannerAt(pan));
      oscillator.start(start);
      oscillator.stop(end);
    }
  }

  // ---- Storage. Even reading `localStorage` can throw.

  const STORAGE = {
    read: (key) => localStorage.getItem(STORAGE_PREFIX + key),
    write: (key, text) => localStorage.setItem(STORAGE_PREFIX + key, text),
    delete: (key) => localStorage.removeItem(STORAGE_PREFIX + key),
    keys: (folder) =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(STORAGE_PREFIX + folder))
        .map((key) => key.slice(STORAGE_PREFIX.length)),
  };

  function storage(operation, ...details) {
    try {
      return [null, STORAGE[operation](...details) ?? null];
    } catch (error) {
      const full = error.name === "QuotaExceededError";
      return [full ? "the browser's storage is full" : "the browser forbids storage here", null];
    }
  }

  // ---- Dialogs, the clipboard and files

  function showDialog(title, field, { confirm, cancel, onClose }) {
    const dialog = element("dialog", { className: "game-dialog" });
    const button = (label, value) => element("button", { textContent: label, onclick: () => dialog.close(value) });
    const buttons = [cancel && button(cancel, ""), confirm && button(confirm, "ok")].filter(Boolean);
    dialog.append(element("label", {}, title, field), element("div", {}, ...buttons));
    dialog.addEventListener("close", () => {
      dialog.remove();
      canvas.focus({ preventScroll: true });
      onClose?.(dialog.returnValue === "ok");
    });
    document.body.append(dialog);
    tellNow("change", "keys_lost");
    dialog.showModal();
    field.focus();
    field.select?.();
    return dialog;
  }

  // Key events stop at the window, so Enter is caught through the line break that it asks for.
  function askText(title, value) {
    const field = element("textarea", { value, rows: 2, spellcheck: false, autocapitalize: "off", enterKeyHint: "done" });
    const onClose = (confirmed) => tellNow("answered", confirmed ? field.value : null);
    const dialog = showDialog(title, field, { confirm: "OK", cancel: "Cancel", onClose });
    field.addEventListener("beforeinput", (event) => {
      if (event.inputType !== "insertLineBreak") return;
      event.preventDefault();
      dialog.close("ok");
    });
  }

  async function readFile(file, kind) {
    if (file.size > MOST_FILE_BYTES) return tellNow("notice", `${file.name} is larger than ${MOST_FILE_BYTES / 1e6} MB.`);
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
      tellNow(kind, new TextDecoder(encoding).decode(bytes));
    } catch {
      tellNow("notice", `Cannot read ${file.name}.`);
    }
  }

  function askFile() {
    const field = element("input", { type: "file" });
    const onClose = (chosen) => (chosen ? readFile(field.files[0], "answered") : tellNow("answered", null));
    const dialog = showDialog("Open a file", field, { cancel: "Cancel", onClose });
    field.addEventListener("change", () => field.files.length && dialog.close("ok"));
    field.click();
  }

  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      tellNow("notice", "Copied");
    } catch {
      showDialog("Copy this", element("textarea", { value: text, rows: 5, readOnly: true }), { confirm: "Done" });
    }
  }

  function saveFile(name, text) {
    const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
    element("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    tellNow("notice", `Downloading ${name}`);
  }

  addEventListener("paste", (event) => inPage(event) || tellNow("pasted", event.clipboardData.getData("text")));
  addEventListener("hashchange", () => location.hash.length > 1 && tellNow("pasted", location.hash));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (inPage(event)) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file) readFile(file, "pasted");
    else tellNow("pasted", event.dataTransfer.getData("text"));
  });

  async function fullscreen() {
    try {
      await (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    } catch {
      tellNow("notice", "This browser does not allow full screen here.");
    }
  }

  // ---- Screen readers

  const announcer = element("div", { id: "announcer", role: "status", ariaLive: "polite", ariaAtomic: "true" });
  canvas.role = "application";
  canvas.ariaLabel = `${document.title}. Arrow keys and Enter work the menus.`;
  canvas.tabIndex = 0;
  document.body.append(safeArea, announcer);

  // ---- What Python may ask

  function start() {
    running = true;
    readLayout();
    const { query, hash, shareBase } = window.launch;
    const parameters = new URLSearchParams(query);
    // A frame's own address is the host's file server, which is no use to a friend.
    const ownAddress = window.top === window ? location.origin + location.pathname : "";
    const navigation = performance.getEntriesByType("navigation")[0]?.type;
    return {
      mode: parameters.get("mode"),
      seed: parameters.get("seed"),
      fragment: hash.length > 1 ? hash : "",
      reloaded: navigation === "reload" || navigation === "back_forward" || !!document.wasDiscarded,
      shareBase: shareBase || ownAddress,
      touchFirst: matchMedia("(pointer: coarse)").matches,
      screen: measureScreen(),
    };
  }

  const REQUESTS = {
    start,
    play,
    storage,
    askText,
    askFile,
    saveFile,
    copy: (text) => void copy(text),
    fullscreen: () => void fullscreen(),
    announce: (text) => void (announcer.textContent = text),
    ready: () => void queueMicrotask(() => dispatchEvent(new Event("gameready"))),
    fail: (text) => {
      running = false;
      window.showFailure(text);
    },
  };

  let insideCall = false;
  window.gameBridge = (request) => {
    if (!request) return poll();
    const [name, ...details] = JSON.parse(request);
    insideCall = true;
    try {
      return asciiJson(REQUESTS[name](...details));
    } finally {
      insideCall = false;
    }
  };
})();
