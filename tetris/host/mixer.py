"""Plays tones through pygame's mixer, or nothing where there is no audio device."""

import heapq
import math
from array import array
from collections.abc import Callable, Sequence

import pygame

from tetris.host.protocol import Tone

RATE = 22_050
BUFFER_SAMPLES = 256
ATTACK_S = 0.004
MOST_SOUNDS_KEPT = 256

_WAVES: dict[str, Callable[[float], float]] = {
    "sine": lambda phase: math.sin(phase * math.tau),
    "triangle": lambda phase: 1 - 4 * abs((phase + 0.25) % 1 - 0.5),
    "square": lambda phase: math.tanh(4 * math.sin(phase * math.tau)),
}
_TABLE_SIZE = 1024


def synthesise(tone: Tone, rate: int) -> list[float]:
    """The samples of a tone at full gain."""
    wave = _WAVES[tone.wave]
    table = [wave(index / _TABLE_SIZE) for index in range(_TABLE_SIZE)]
    count, attack = rate * tone.length_ms // 1000, int(rate * ATTACK_S)
    decay, bend = 0.001 ** (1 / count), tone.glide ** (1 / count)
    phase, step, level = 0.0, tone.hz / rate * _TABLE_SIZE, 1.0
    samples = []
    for _ in range(count):
        samples.append(table[int(phase) % _TABLE_SIZE] * level)
        phase += step
        step *= bend
        level *= decay
    samples[:attack] = [sample * index / attack for index, sample in enumerate(samples[:attack])]
    return samples


class Mixer:
    def __init__(self, buffer_samples: int = BUFFER_SAMPLES) -> None:
        self._sounds: dict[Tone, pygame.mixer.Sound] = {}
        self._waiting: list[tuple[int, Tone]] = []
        try:
            pygame.mixer.init(RATE, -16, 2, buffer_samples, allowedchanges=0)
            pygame.mixer.set_num_channels(32)
            self._format: tuple[int, int, int] | None = pygame.mixer.get_init()
        except (pygame.error, NotImplementedError, AttributeError, TypeError):
            self._format = None

    def play(self, tones: Sequence[Tone], now_us: int) -> None:
        if self._format:
            for tone in tones:
                heapq.heappush(self._waiting, (now_us + tone.delay_ms * 1000, tone))
            self.start_due(now_us)

    def start_due(self, now_us: int) -> None:
        while self._format and self._waiting and self._waiting[0][0] <= now_us:
            _, tone = heapq.heappop(self._waiting)
            channel = pygame.mixer.find_channel(True)
            channel.play(self._sound(tone._replace(gain=1, pan=0, delay_ms=0), *self._format))
            channel.set_volume(tone.gain * min(1, 1 - tone.pan), tone.gain * min(1, 1 + tone.pan))

    def _sound(self, tone: Tone, rate: int, bits: int, channels: int) -> "pygame.mixer.Sound":
        if tone not in self._sounds:
            if len(self._sounds) >= MOST_SOUNDS_KEPT:
                self._sounds.clear()
            samples = [sample for sample in synthesise(tone, rate) for _ in range(channels)]
            if abs(bits) == 32:
                buffer = array("f", samples).tobytes()
            else:
                buffer = array("h", [int(sample * 32_000) for sample in samples]).tobytes()
            self._sounds[tone] = pygame.mixer.Sound(buffer=buffer)
        return self._sounds[tone]
