"""Draw the screenshots in docs/ again. It needs Chromium, poppler-utils and the extra `test`."""

import html
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

DOCS = Path(__file__).resolve().parents[1] / "docs"
GAP = 16


def puzzlesat(*arguments):
    subprocess.run([sys.executable, "-m", "toolkit", *map(str, arguments)], check=True)


def side_by_side(pictures, path):
    images = [Image.open(each) for each in pictures]
    whole = Image.new("RGB", (sum(x.width + GAP for x in images) - GAP, images[0].height), "#888")
    for at, image in enumerate(images):
        whole.paste(image, (sum(x.width + GAP for x in images[:at]), 0))
    whole.quantize(128).save(path, optimize=True)


def played(browser, path, hints, width, scheme):
    page = browser.new_context(viewport={"width": width, "height": 730}, color_scheme=scheme).new_page()
    page.goto(path.as_uri())
    for _ in range(hints):
        if page.is_visible("#accept"):
            page.click("#accept")
        page.click("#hint")
    return io.BytesIO(page.screenshot())


def in_a_terminal(browser, puzzle, path):
    command = [sys.executable, "-m", "toolkit", "solve", puzzle]
    printed = subprocess.check_output(command, stderr=subprocess.STDOUT, encoding="utf-8")
    text = html.escape(f'$ puzzlesat solve "{puzzle}"\n{printed}')
    style = "width: fit-content; padding: 18px; background: #1e1f26; color: #ddd; font: 15px/20px monospace"
    page = browser.new_page()
    page.set_content(f'<pre style="{style}">{text}</pre>')
    side_by_side([io.BytesIO(page.locator("pre").screenshot())], path)


with tempfile.TemporaryDirectory() as name, sync_playwright() as driver:
    folder, browser = Path(name), driver.chromium.launch(executable_path=shutil.which("chromium"))
    in_a_terminal(browser, "L=-U", DOCS / "grid.png")

    sums, codewords = folder / "sums.jsonl", folder / "codewords.jsonl"
    puzzlesat("generate", "sums", "animals", "--grade", "easy", "--reveal", "--limit", 6, "-o", sums)
    puzzlesat("generate", "codeword", "--size", 11, "--limit", 3, "-o", codewords)
    puzzlesat("play", sums, "--title", "Animal sums", "-o", folder / "sums.html")
    puzzlesat("play", codewords, "--title", "Codewords", "-o", folder / "codewords.html")
    wide = played(browser, folder / "sums.html", 4, 900, "light")
    side_by_side([wide, played(browser, folder / "codewords.html", 0, 375, "dark")], DOCS / "play.png")

    files = [folder / "pupils.html", folder / "teacher.html"]
    puzzlesat("sheet", sums, "--worked", "--title", "Animal sums", "-o", files[0], "--answers", files[1])
    pages = []
    for file in files:
        page = browser.new_page()
        page.goto(file.as_uri())
        first = ["pdftoppm", "-png", "-r", "75", "-l", "1", "-"]
        pages.append(io.BytesIO(subprocess.check_output(first, input=page.pdf(format="A4"))))
    side_by_side(pages, DOCS / "sheet.png")
