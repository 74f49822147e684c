"""The baseline of browser.py: a pygame loop as tutorials write it, which redraws everything."""

import asyncio
import platform

import pygame

COLOURS = ("#87FEFF", "#E8DB36", "#8E45AE", "#34C37E", "#C22B4D", "#6689FF", "#DF7B1A")
STEPS = {pygame.K_LEFT: -1, pygame.K_RIGHT: 1, pygame.K_DOWN: 1}
run_script = vars(platform)["window"].eval


def draw(screen: pygame.Surface, font: pygame.font.Font, column: int) -> None:
    width, height = screen.get_size()
    cell = min(width // 13, height // 22)
    left = (width - 10 * cell) // 2
    screen.fill("#0B0E17")
    for y in range(20):
        for x in range(10):
            box = (left + x * cell, (y + 1) * cell, cell, cell)
            if y >= 12 or (y == 1 and column <= x < column + 4):
                pygame.draw.rect(screen, COLOURS[(x + y) % 7], box)
            pygame.draw.rect(screen, "#1C2233", box, 1)
    for row, label in enumerate(("Score 12,345", "Level 1", "Lines 8")):
        screen.blit(font.render(label, True, "#E8ECF5"), (8, (row + 1) * cell))
    pygame.display.flip()


async def main() -> None:
    pygame.init()
    size = [int(run_script(f"inner{side} * devicePixelRatio")) for side in ("Width", "Height")]
    screen = pygame.display.set_mode(size)
    font = pygame.font.Font("assets/fonts/B612-Regular.otf", size[1] // 36)
    column = 3
    run_script("queueMicrotask(() => dispatchEvent(new Event('gameready')))")
    while True:
        for event in pygame.event.get(pygame.KEYDOWN):
            column = (column + STEPS.get(event.key, 0)) % 7
        pygame.event.clear()
        draw(screen, font, column)
        await asyncio.sleep(0)


asyncio.run(main())
