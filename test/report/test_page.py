"""Drives the map's page in a browser, with the mouse, fingers and keys.

AMIL_COMMAND names the command. AMIL_BROWSER=firefox tries Firefox, which needs geckodriver.
"""

import csv
import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest

webdriver = pytest.importorskip("selenium.webdriver")
Keys = webdriver.Keys

HOSTILE = "</script><img src=x onerror=alert(1)><!--"
TWINS = [f"twin {i}" for i in range(7)]
IDS = [HOSTILE, "Søren", *(f"José {i}" for i in range(13)), *TWINS, *(f"v{i}" for i in range(278))]
FIREFOX = os.environ.get("AMIL_BROWSER") == "firefox"
WIDE, NARROW, PHONE, SIDEWAYS = (1280, 800), (683, 650), (390, 750), (750, 340)


class Page:
    def __init__(self, browser: Any, path: Path, size: tuple[int, int]) -> None:
        self.browser = browser
        if FIREFOX:
            browser.set_window_size(*size)
        else:
            screen = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
            browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.get(path.as_uri())
        # Firefox's driver cannot see the page's constants.
        browser.execute_script(
            "document.body.append(Object.assign(document.createElement('script'),"
            " {text: 'Object.assign(window, {view, data, byId})'}))"
        )

    def value(self, expression: str, *arguments: object) -> Any:
        """Evaluates JavaScript, once the page has drawn what was asked of it."""
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        return self.browser.execute_script(f"return {expression}", *arguments)

    def all(self, selector: str) -> list[Any]:
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector: str) -> list[str]:
        return self.value(
            "[...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    def search(self, *keys: str) -> None:
        self.all("#search")[0].clear()
        self.all("#search")[0].send_keys(*keys)

    def press(self, *keys: str) -> None:
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def place(self, vertex: str) -> list[float]:
        return self.value("view.place(data.id.indexOf(arguments[0]))", vertex)

    def shows(self, vertex: str) -> bool:
        (x, y), size = self.place(vertex), self.all("#map")[0].size
        return 0 <= x <= size["width"] and 0 <= y <= size["height"]

    def click(self, vertex: str) -> None:
        actions = webdriver.ActionChains(self.browser)
        actions.w3c_actions.pointer_action.move_to_location(*map(round, self.place(vertex))).click()
        actions.perform()

    def touch(self, *positions: list[list[float]]) -> None:
        """Each position lists all the fingers."""
        if FIREFOX:
            pytest.skip("touch is emulated in Chromium only")
        kinds = ["touchStart", *["touchMove"] * (len(positions) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*positions, []], strict=True):
            points = [{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)]
            event = {"type": kind, "touchPoints": points}
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", event)


def program(name: str) -> str:
    return shutil.which(name) or pytest.skip(f"no {name} on the PATH")


def start_chromium() -> Any:
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    flags = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync"]
    flags += ["disable-background-networking", "disable-component-update"]
    for flag in flags + (["no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(f"--{flag}")
    service = webdriver.chrome.service.Service(program("chromedriver"))
    return webdriver.Chrome(options=options, service=service)


def start_firefox() -> Any:
    options = webdriver.FirefoxOptions()
    options.add_argument("--headless")
    service = webdriver.firefox.service.Service(program("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(options=options, service=service)


@pytest.fixture(scope="module")
def browser() -> Iterator[Any]:
    with start_firefox() if FIREFOX else start_chromium() as started:
        yield started


def amil(*arguments: object) -> None:
    command = [os.environ["AMIL_COMMAND"], *map(str, arguments), "--quiet"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def drawn(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Three blobs. The labels cut across them, so a vertex's nearest are of other classes too."""
    folder = tmp_path_factory.mktemp("page")
    rows = (
        np.random.default_rng(0).normal(size=(len(IDS), 9)) + 5 * np.eye(9)[np.arange(len(IDS)) % 3]
    )
    rows[np.isin(IDS, TWINS)] = rows[IDS.index(TWINS[0])]
    tables = {
        "z.csv": [
            ["id", *(f"d{j}" for j in range(9))],
            *([i, *row] for i, row in zip(IDS, rows, strict=True)),
        ],
        "labels.csv": [
            ["id", "label"],
            *([i, [HOSTILE, *"bcde"][k % 5]] for k, i in enumerate(IDS)),
        ],
    }
    for name, lines in tables.items():
        with (folder / name).open("w", encoding="utf-8") as file:
            csv.writer(file).writerows(lines)
    amil(
        "plot",
        "--embedding",
        folder / "z.csv",
        "--labels",
        folder / "labels.csv",
        "--output",
        folder / "map.html",
    )
    return folder / "map.html"


@pytest.fixture
def page(browser: Any, drawn: Path) -> Page:
    return Page(browser, drawn, WIDE)


def test_ids_and_labels_stay_text(page: Page) -> None:
    page.search("onerror", Keys.ENTER)
    assert HOSTILE in page.texts("#legend .name")
    assert page.texts("#names strong") == [HOSTILE]
    assert not page.all("img")


@pytest.mark.parametrize("size", [NARROW, PHONE, SIDEWAYS])
def test_small_windows_show_the_search_beside_the_map(
    browser: Any, drawn: Path, size: tuple[int, int]
) -> None:
    page = Page(browser, drawn, size)
    assert page.value("byId('search').getBoundingClientRect().bottom <= innerHeight")
    page.all("#legend button")[-1].click()
    assert page.value("byId('map').getBoundingClientRect().top") == 0


def test_a_pinch_zooms_about_the_spot_between_the_fingers(browser: Any, drawn: Path) -> None:
    page = Page(browser, drawn, SIDEWAYS)
    x, y = page.place("v7")
    page.touch(*([[x - reach, y], [x + reach, y]] for reach in (10, 15, 20, 30)))
    assert page.value("view.camera.zoom") == pytest.approx(3, rel=0.05)
    assert page.place("v7") == pytest.approx([x, y], abs=3)


def test_a_tap_names_the_vertex_and_its_nearest(browser: Any, drawn: Path) -> None:
    page = Page(browser, drawn, PHONE)
    page.touch([page.place("v7")])
    assert page.texts("#names strong") == ["v7"]
    assert len(page.texts("#found .name")) == 5
    assert set(page.texts("#names span")) == set(page.texts("#found .name"))


def test_the_keyboard_walks_from_vertex_to_vertex_with_the_nearest_in_view(page: Page) -> None:
    page.search("v7", Keys.ENTER)
    for _ in range(3):
        nearest = page.texts("#found .name")
        assert all(map(page.shows, nearest))
        page.press(Keys.TAB, Keys.TAB, Keys.ENTER)
        assert page.texts("#names strong") == [nearest[1]]


def test_a_second_search_brings_its_match_into_view(page: Page) -> None:
    page.search("v100", Keys.ENTER)
    assert not page.shows("v101")
    page.search("v101")
    assert page.shows("v101")


def test_marks_of_other_classes_can_be_picked_and_one_button_shows_all_again(page: Page) -> None:
    page.all("#legend button[title=b]")[0].click()
    page.search("v7", Keys.ENTER)
    rows = zip(page.texts("#found .name"), page.texts("#found .aside"), strict=True)
    other = next(name for name, label in rows if label != "b")
    page.click(other)
    assert page.texts("#names strong") == [other]
    page.all("#everything")[0].click()
    assert page.value("data.id.every((_, vertex) => view.isLit(vertex))")
    assert not page.all("[aria-pressed=true], #names *")


def test_search_ignores_accents_and_says_how_much_it_lists(page: Page) -> None:
    page.search("jose")
    assert page.texts("#found-note") == ["13 matches: the first 8"]
    page.all("#more")[0].click()
    assert len(page.texts("#found .name")) == 13
    page.search("SOREN")
    assert page.texts("#found .name") == ["Søren"]


def test_each_of_several_equal_vectors_can_be_clicked(page: Page) -> None:
    for twin in TWINS[:4]:
        page.click(twin)
        assert page.texts("#names strong") == [twin]


def test_every_loss_is_explained(browser: Any, tmp_path: Path) -> None:
    amil("demo", "--vertices", 200, "--output", tmp_path / "demo.html")
    captions = Page(browser, tmp_path / "demo.html", WIDE).texts("figcaption")
    assert captions
    assert all(captions)
