// Tones. Web Audio mixes on its own thread, so a long frame cannot make it crackle.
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
