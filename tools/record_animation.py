"""Record the README's animation from lesson 03's web page: python tools/record_animation.py"""

import io
import tempfile
from pathlib import Path

from PIL import Image

from tools.build_site import build_site
from tools.course import LESSONS, ROOT
from tools.lab import launch_chromium

OUTPUT_PATH = ROOT / "docs" / "live-figure.gif"
FRAME_MS = 70
STEP_PIXELS = 5
DRAGS = [(1, -45), (0, -70), (0, 50), (1, 15)]  # the handle's index, and the vertical distance in pixels


def record_frames(page_path: Path) -> list[Image.Image]:
    images = []
    with launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 760, "height": 900})
        page.goto(page_path.as_uri())
        page.add_style_tag(content=".lesson-figure > small { display: none }")  # a note about the website alone
        page.locator(".site-figure").evaluate_all("containers => Promise.all(containers.map(loadFigure))")
        figure = page.locator(".lesson-figure", has=page.locator(".lesson-handle")).first
        figure.scroll_into_view_if_needed()
        for index, distance in DRAGS:
            handle = figure.locator(".lesson-handle").nth(index)
            handle.hover()
            x, y = handle.evaluate("item => { const box = item.getBoundingClientRect(); return [box.x, box.y] }")
            page.mouse.down()
            for offset in range(0, distance, STEP_PIXELS if distance > 0 else -STEP_PIXELS):
                page.mouse.move(x + 22, y + 22 + offset)  # the handle's centre
                images.append(Image.open(io.BytesIO(figure.screenshot())).convert("RGB"))
            page.mouse.up()
            images += images[-1:] * 6
    return images


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        build_site(Path(directory), [LESSONS[3]])
        first_frame, *later_frames = record_frames(Path(directory, f"{LESSONS[3].stem}.html"))
    first_frame.save(OUTPUT_PATH, save_all=True, append_images=later_frames, duration=FRAME_MS, loop=0, optimize=True)
