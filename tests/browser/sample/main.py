"""The smallest game that keeps the page's contract, for testing the runtime apart from Tetris."""

import asyncio
import platform

import pygame

pygame.init()
screen = pygame.display.set_mode((320, 200))
events = []
frames = 0
fault = None


async def main():
    global frames
    while fault is None:
        events.extend(pygame.event.get())
        frames += 1
        if frames == 1:
            platform.window.eval("dispatchEvent(new Event('gameready'))")
        await asyncio.sleep(0)
    raise fault


asyncio.run(main())
