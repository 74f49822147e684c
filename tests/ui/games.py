"""Starting, ending and looking at a game through the driver."""

from tests.ui.driver import Driver


def playing(mode="zen", seed=1, **options):
    driver = Driver(mode, seed, **options)
    driver.wait(driver.game.rules.countdown_us // 1000 + 20)
    return driver


def top_out(driver):
    while not driver.game.outcome:
        driver.press("Space")
    driver.wait(1000)


def colour_at(driver, cell):
    grid = driver.scene.layout.grid
    x, y = grid.corner(*cell)
    return driver.host.screen.surface.get_at((x + grid.cell_px // 2, y + grid.cell_px // 2))[:3]
