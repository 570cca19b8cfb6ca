"""The page that `play` writes, played in Chromium as a person would play it."""

import json
import re
import shutil
from itertools import product
from random import Random

import pytest
from helpers import EXAMPLES, FROZEN, SEND, needs

import toolkit
from toolkit.cli.main import run

playwright = pytest.importorskip("playwright.sync_api", reason="the package playwright is not installed")
pytestmark = needs("chromium")

MONEY = {"S": 9, "E": 5, "N": 6, "D": 7, "M": 1, "O": 0, "R": 8, "Y": 2}
PLAIN = "The quick cat sat on my mat, didn't she?"
DESKTOP, PHONE = {"width": 1200, "height": 800}, {"width": 360, "height": 640}


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def play(browser, tmp_path):
    contexts, faults = [], []

    def play(*lines, flags=(), viewport=DESKTOP, first="", **device):
        records = [{"puzzle": line} if isinstance(line, str) else line for line in lines]
        batch, path = tmp_path / "batch.jsonl", tmp_path / "play.html"
        batch.write_text("\n".join(map(json.dumps, records)))
        assert run(["play", str(batch), "-o", str(path), *flags]) == 0
        contexts.append(browser.new_context(viewport=viewport, offline=True, **device))
        page = contexts[-1].new_page()
        page.add_init_script(first)
        page.on("pageerror", lambda error: faults.append(error))  # old Playwright takes no built-in method
        page.on("request", lambda request: request.url == path.as_uri() or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield play
    for context in contexts:
        context.close()
    assert not faults


def boxes(page, name):
    return page.locator(f'input[data-name="{name}"]')


def enter(page, **entries):
    for name, value in entries.items():
        boxes(page, name).first.click()
        page.keyboard.type(str(value))


def written(page):
    return "".join(page.eval_on_selector_all("input", "boxes => boxes.map(box => box.value || '.')"))


def marked(page, mark):
    return "".join(page.eval_on_selector_all(f".{mark} input", "boxes => boxes.map(box => box.dataset.name)"))


def said(page):
    return page.text_content("#status")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def is_solved(page):
    return page.get_by_role("heading", name="Solved!").is_visible()


@pytest.fixture(scope="module")
def four_kinds():
    """Batch lines, each with its answer as the solver has it."""
    division = "TETARR / IID = IPN; - TDEI = HNRR; - HHFT = HID"
    cipher, codeword = toolkit.generate_cryptogram(PLAIN), (EXAMPLES / "codeword.txt").read_text()
    key = {a.upper(): b.upper() for a, b in zip(cipher["puzzle"], PLAIN, strict=True) if a.isalpha()}
    solved = [(text, toolkit.solve(text).solutions[0].assignment) for text in (SEND, division, codeword)]
    return [*solved[:2], (cipher, key), solved[2]]


def test_four_kinds_are_played_to_the_end_by_keyboard_alone(play, four_kinds):
    page = play(*(line for line, _ in four_kinds))
    for number, (_, answer) in enumerate(four_kinds):
        for _ in answer:
            if not is_solved(page):
                page.keyboard.type(str(answer[page.evaluate("document.activeElement.dataset.name")]).lower())
                # In a message the focus moves on by itself.
                if not is_solved(page) and page.evaluate("document.activeElement.value"):
                    page.keyboard.press("Enter")
            else:
                break
        assert is_solved(page) and page.locator("option:checked").inner_text() == f"{number + 1} of 4 ✓"
        assert number != 2 or PLAIN in page.inner_text("#solved")
        if number < 3:
            assert page.get_by_role("button", name="Next puzzle").is_visible()
            page.keyboard.press("Enter")
    assert "all 4" in page.inner_text("#solved") and not page.is_visible("#next")


def test_four_kinds_are_played_to_the_end_on_a_phone(play, four_kinds):
    page = play(*(line for line, _ in four_kinds), viewport=PHONE, has_touch=True, is_mobile=True)
    for number, (_, answer) in enumerate(four_kinds):
        overflows = "[...document.querySelectorAll('html, .figure')].some(x => x.scrollWidth > x.clientWidth)"
        assert not page.evaluate(overflows) and page.evaluate("innerWidth") == PHONE["width"]
        assert page.locator("input").first.bounding_box()["width"] >= 24
        for name, value in answer.items():
            if not boxes(page, name).first.input_value():
                boxes(page, name).first.tap()
                page.get_by_role("button", name=str(value), exact=True).tap()
        assert is_solved(page)
        if number < 3:
            page.get_by_role("button", name="Next puzzle").tap()


def test_typing_fills_every_box_of_the_letter_and_can_be_undone(play):
    page = play({"puzzle": SEND, "given": {"M": 1}})
    enter(page, E=5, N=6, M=7)
    assert written(page) == ".56.1..51.65." and "given" in said(page)
    enter(page, D="x")
    assert written(page) == ".56.1..51.65." and "digit from 0 to 9" in said(page)
    press(page, "Clear")
    assert written(page) == "....1...1...."
    press(page, "Undo")
    page.keyboard.press("Control+z")
    assert written(page) == ".5..1..51..5."
    boxes(page, "E").last.click()
    page.keyboard.press("Backspace")
    assert written(page) == "....1...1...."


def test_a_word_is_typed_straight_through_the_letters_that_are_given(play):
    page = play({"puzzle": "Uif dbu tbu.", "given": {"I": "H"}, "expect": {"text": "The cat sat."}})
    page.keyboard.type("the ca")
    assert written(page) == "THECAT.AT"


def test_a_message_is_typed_as_it_is_written(play):
    page = play(
        {"puzzle": "Uif ibu? Uif dbu, uif ibu.", "expect": {"text": "The hat? The cat, the hat."}}, SEND
    )
    page.keyboard.type("The hax")
    page.keyboard.press("Backspace")  # it had changed every T
    assert written(page).startswith("THEHATTHE.AT")
    page.keyboard.type("t? The b")
    assert not page.is_visible("#advice") and "not the hidden text" in said(page)
    page.keyboard.press("Backspace")
    page.keyboard.type("cat, the hat. And more")
    assert is_solved(page) and page.locator("option:checked").inner_text() == "1 of 2 ✓"


def test_typing_goes_to_the_box_wherever_the_focus_is(play):
    page = play("TO + GO = OUT", SEND)
    page.focus("#choice")
    page.keyboard.press("ArrowDown")
    page.keyboard.type("1")
    assert written(page) == "1............"
    page.keyboard.type("?")
    page.keyboard.press("Control+Z")  # as with Caps Lock
    page.keyboard.type("?1")
    assert written(page) == "....1...1...."


def test_what_the_rules_forbid_is_marked_at_once(play):
    page = play(SEND, {"puzzle": "Uif dbu.", "no_self": True, "expect": {"text": "The cat."}})
    enter(page, S=0)
    assert (marked(page, "clash"), said(page)) == ("S", "No number starts with 0.")
    press(page, "Following puzzle")
    enter(page, U="u")
    assert (marked(page, "clash"), said(page)) == ("UU", "No letter stands for itself.")


def test_a_keyword_is_told_only_if_the_letters_spell_it(play):
    division = "TETARR / IID = IPN; - TDEI = HNRR; - HHFT = HID"
    page = play(*({"puzzle": division, "expect": {"keyword": x}} for x in ("PATHFINDER", "DOWNSTREAM")))
    assert page.evaluate("puzzles.map(each => each.ending.slice(-11))") == ["PATHFINDER.", ""]


def test_arrows_and_tab_reach_every_box_and_button(play):
    page, names = play(SEND), []
    for key in ("ArrowRight", "ArrowDown", "ArrowDown", "ArrowLeft", "ArrowUp", "ArrowUp", "ArrowLeft"):
        page.keyboard.press(key)
        names.append(page.evaluate("document.activeElement.dataset.name"))
    for _ in range(11):
        page.keyboard.press("Tab")
        names.append(page.evaluate("document.activeElement.dataset.name ?? document.activeElement.id"))
    assert names == [*"EONOMSS", *"ENDMORY", "undo", "clear", "check", "hint"]


def test_each_fault_has_a_sign_and_words_as_well_as_a_colour(play):
    def sign(selector, part):
        return page.eval_on_selector(selector, f"x => getComputedStyle(x, '::{part}').content")

    page = play(SEND)
    enter(page, D=5, E=5, Y=2)
    assert (marked(page, "clash"), marked(page, "unsound")) == ("EDEE", "DEY")
    assert said(page) == "5 is used for E and D. A column does not add up."
    assert (
        page.get_by_role("textbox", name="D, line 1, box 4, used twice, its column does not add up").count()
        == 1
    )
    assert (sign(".clash", "after"), sign(".end", "before")) == ('"!"', '"≠"')
    press(page, "Check")
    assert marked(page, "wrong") == "D" and "at D." in said(page) and sign(".wrong", "after") == '"✕"'
    enter(page, D=7)
    press(page, "Check")
    assert not page.locator(".clash, .unsound, .wrong").count() and "right so far. 5 to go" in said(page)


def test_letters_that_may_be_equal_are_not_marked(play):
    page = play({"puzzle": "A + B = 18; ? + ? = A + B", "distinct": False})
    enter(page, A=9, B=9, **{"?1": 9})
    assert not page.locator(".clash").count()
    enter(page, **{"?2": 8})
    assert marked(page, "unsound") == "?1?2AB" and said(page) == "Look again at line 2."


@pytest.mark.parametrize(("text", "sign"), [("ABC + DEF = GHI", 1), ("ABC - DEF = GHI", -1)])
def test_columns_are_marked_just_when_no_carry_could_mend_them(text, sign, play):
    answer = dict(zip("ABCDEFGHI", map(int, "124659783" if sign > 0 else "783659124"), strict=True))
    page, chance = play({"puzzle": text, "given": answer}), Random(0)
    for _ in range(150):
        entries = {x: chance.choice([digit, chance.randrange(10)]) for x, digit in answer.items()}
        empty = chance.sample("ABCDEFGHI", chance.randrange(3))
        typed = {x: str(digit) for x, digit in entries.items() if x not in empty}
        failing = page.evaluate("entries => failingColumns(puzzles[0], entries).length", typed)
        ways = (
            {**entries, **dict(zip(empty, x, strict=True))} for x in product(range(10), repeat=len(empty))
        )
        numbers = ([int("".join(str(way[x]) for x in word)) for word in text.split()[::2]] for way in ways)
        is_possible = any(a + sign * b == c for a, b, c in numbers)
        assert not (failing and is_possible) and (empty or failing or is_possible)


def test_a_hint_is_the_first_step_that_the_player_lacks(play):
    def hint():
        page.keyboard.press("?")
        return int(page.inner_text("#step b").rstrip("."))

    page, steps = play(SEND), toolkit.explain(SEND).steps
    assert hint() == hint() == 1 and steps[0].text.split("\n")[0] in page.inner_text("#step")
    enter(page, **steps[0].known)
    shown = [1]
    while not is_solved(page):
        shown.append(hint())
        if page.is_visible("#accept"):
            press(page, "Fill it in")
    assert shown == list(range(1, len(steps) + 1))


def test_a_hint_passes_over_what_the_player_has_but_first_says_what_is_wrong(play):
    page, steps = play(SEND), toolkit.explain(SEND).steps
    enter(page, M=1, O=0, S=9, Y=3)
    press(page, "Hint")
    assert "Look again at Y" in said(page) and not page.is_visible("#step")
    press(page, "Hint")
    had = next(at for at, step in enumerate(steps, 1) if step.known.keys() == set("MOS"))
    assert page.inner_text("#step b") == f"{had + 1}." and marked(page, "wrong") == "Y"


def test_whole_numbers_and_hints_with_no_steps(play):
    page = play({"puzzle": "🐱 + 🐱 = 30; 🐱 * 🐶 = 180", "range": "0-100"})
    page.keyboard.type("15")
    press(page, "Hint")
    assert written(page) == "151515." and "try 12" in page.inner_text("#step")
    press(page, "Fill it in")
    assert is_solved(page)


def test_progress_survives_a_reload(play):
    page = play("TO + GO = OUT", SEND)
    enter(page, T=2, O=1, G=8, U=0)
    press(page, "Next puzzle")
    enter(page, S=9, E=4)
    page.reload()
    assert written(page) == "94.....4...4." and page.locator("option").all_inner_texts()[0] == "1 of 2 ✓"
    press(page, "Undo")
    assert written(page) == "9............"


def test_progress_that_version_1_stored_still_opens(play):
    stored = (FROZEN / "play-progress-v1.json").read_text()
    page = play(SEND, first=f"Object.assign(localStorage, {stored})")
    assert written(page) == "94.....4...4."


@pytest.mark.parametrize(
    "storage",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied') } })",
        """Storage.prototype.getItem = () => '[null, {"S": "<b>", "Q": "1", "E": 5}]'""",
    ],
)
def test_it_can_be_played_with_no_storage_or_a_spoilt_one(storage, play):
    page = play(SEND, first=storage)
    assert written(page) == "." * 13
    enter(page, **MONEY)
    assert is_solved(page)


def test_markup_stays_text(play):
    markup = "</script></template><img src=x onerror=document.title=1> <b>Tom & Jerry</b>"
    cipher = toolkit.generate_cryptogram(markup.replace("=", " "))
    page = play(cipher, "A < B; B < 2", flags=["--title", markup])
    assert page.title() == page.inner_text("h1") == markup
    page.keyboard.type("".join(filter(str.isalpha, markup)))
    assert page.inner_text("#ending") == " ".join(cipher["expect"]["text"].split())
    assert not page.locator("img, #ending *, h1 *").count()


def test_dark_mode_is_light_on_dark(play):
    def brightness(page, part):
        colour = page.eval_on_selector("body", f"x => getComputedStyle(x).{part}")
        return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3

    light, dark = play(SEND), play(SEND, color_scheme="dark")
    assert brightness(light, "backgroundColor") > 200 > 60 > brightness(light, "color")
    assert brightness(dark, "color") > 200 > 60 > brightness(dark, "backgroundColor")
