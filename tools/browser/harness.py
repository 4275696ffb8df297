"""The real daemon on a temporary home, and a browser to use its page.

READOUT names the binary. With SCREENSHOTS=DIR, each view that a test inspects is saved there.
"""

import json
import os
import shutil
import subprocess
import tempfile
import threading
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any

from browsers import chromium, display, webkit
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait

PROJECT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("READOUT", PROJECT / ".build/debug/readout")).resolve()
WATER = sorted((PROJECT / "samples/photos").glob("*_081500.jpg"))
PHONE, DESK = (360, 740), (1280, 800)
# Only a test that is failing anyway waits this long.
PATIENCE = float(os.environ.get("PATIENCE", 600))

# A click goes to a place on the screen, so the browser must have drawn the element there first.
SCROLL_AND_DRAW = """
const [target, done] = arguments;
target.scrollIntoView({block: 'center'});
requestAnimationFrame(() => requestAnimationFrame(() => done()));
"""

FLAWS = """
const flaws = [];
if (document.documentElement.scrollWidth > arguments[0]) flaws.push("it scrolls sideways");
for (const tabs of document.querySelectorAll("nav, .tabs"))
  if (tabs.scrollWidth > tabs.clientWidth) flaws.push(`these tabs do not fit: ${tabs.innerText}`);
for (const node of document.querySelectorAll("input, select, textarea, button, a, canvas")) {
  const parts = [...(node.labels || []), node, ...node.querySelectorAll("img")];
  const name = node.getAttribute("aria-label") || parts.map((part) => part.alt || part.textContent).join("");
  if (!name.trim()) flaws.push(`no label: ${node.outerHTML}`);
}
for (const image of document.images) if (image.complete && !image.naturalWidth) flaws.push(`no picture: ${image.src}`);
const stray = document.body.innerText.match(/\\b(undefined|null|NaN|false)\\b|\\[object/);
return stray ? [...flaws, `it shows ${stray[0]}`] : flaws;
"""


class PageTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="readout-browser-")))
        self.home = self.folder / "home"
        (self.home / "inbox").mkdir(parents=True)
        self.environment = {"READOUT_HOME": str(self.home), "READOUT_MODELS": str(PROJECT / ".deps/test-models")}
        self.environment["TZ"] = "UTC"
        self.configure(port=0)
        self.start_browser()

    def start_browser(self) -> None:
        self.browser: Any = chromium()
        self.errors()

    def errors(self) -> list[dict[str, Any]]:
        """Those since the last call. A refusal is logged as a network error, and is none of the page's."""
        return [entry for entry in self.browser.get_log("browser") if entry["source"] != "network"]

    def tearDown(self) -> None:
        self.browser.get("about:blank")
        self.set_offline(False)
        self.assertEqual(self.errors(), [])

    def configure(self, port: int) -> None:
        (self.home / "readout.toml").write_text(
            f'web.listen = "{port}"\nweb.hosts = ["meters.test"]\nintake.settle_seconds = 0.1\n'
        )

    def readout(self, line: str, *more: str | Path) -> str:
        done = subprocess.run([BINARY, *line.split(), *more], env=self.environment, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.strip()

    def records(self) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.readout("records --json").splitlines()]

    def teach(self, name: str) -> None:
        self.readout("template import", PROJECT / "samples/templates" / name)

    def ingest(self, photos: list[Path], folder: str = "") -> None:
        (self.home / "inbox" / folder).mkdir(exist_ok=True)
        for photo in photos:
            shutil.copy(photo, self.home / "inbox" / folder)
        self.readout("watch --once")

    def stop_daemon(self) -> None:
        self.daemon.terminate()
        self.assertEqual(self.daemon.wait(), 0)

    def start_daemon(self, binary: Path = BINARY) -> None:
        self.daemon = subprocess.Popen([binary, "watch"], env=self.environment, stderr=subprocess.PIPE, text=True)
        self.enterContext(self.daemon)
        self.addCleanup(self.daemon.kill)
        log = self.daemon.stderr or iter(())
        self.address = next(line for line in log if "the page is at" in line).split()[-1]
        threading.Thread(target=list, args=[log], daemon=True).start()
        self.configure(port=int(self.address.strip("/").split(":")[-1]))

    def open(self, size: tuple[int, int], place: str = "", language: str = "en-GB", theme: str = "light") -> None:
        """With a `place`, signs in as Jana and goes there."""
        self.start_daemon()
        self.resize(size, theme)
        self.speak(language)
        self.browser.get(self.address + (f"#token={self.readout('token add Jana')}" if place else ""))
        if place:
            self.find("nav a")
            self.browser.get(f"{self.address}#/{place}")

    def speak(self, language: str) -> None:
        self.devtools("Emulation.setUserAgentOverride", userAgent="test", acceptLanguage=language)

    def resize(self, size: tuple[int, int], theme: str) -> None:
        self.size = size
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": size[0] == PHONE[0]}
        self.devtools("Emulation.setDeviceMetricsOverride", **metrics)
        self.devtools("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": theme}])

    def page_width(self) -> int:
        return self.size[0]

    def devtools(self, command: str, **parameters: object) -> None:
        self.browser.execute_cdp_cmd(command, parameters)

    def set_offline(self, offline: bool) -> None:
        self.browser.set_network_conditions(offline=offline, latency=0, throughput=-1)

    def until(self, what: str, condition: Callable[[], object]) -> None:
        try:
            WebDriverWait(self.browser, PATIENCE, 0.05, [StaleElementReferenceException]).until(lambda _: condition())
        except TimeoutException:
            self.save_screenshot(self.id())
            self.fail(f"never saw {what} in:\n{self.text()}\n{self.errors()}")

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements("xpath" if selector.startswith("/") else "css selector", selector)

    def find(self, selector: str) -> WebElement:
        self.until(selector, lambda: self.all(selector))
        return self.all(selector)[0]

    def text(self) -> str:
        return self.browser.execute_script("return document.body.innerText")

    def see(self, text: str) -> None:
        self.until(repr(text), lambda: text in self.text() and not self.all(".busy:not(:has(form))"))

    def go(self, place: str, text: str) -> None:
        self.browser.get(f"{self.address}#/{place}")
        self.see(text)

    def click(self, text: str) -> None:
        """By its words or its label, and within a dialog if one is open."""
        scope = "//dialog" if self.all("dialog") else ""
        kinds = "self::button or self::a or self::label"
        matches = f"{scope}//*[{kinds}][contains(., '{text}') or @aria-label = '{text}'][not(@disabled)]"
        self.click_first(matches)

    def click_first(self, selector: str) -> None:
        """Clicks the first match that shows. Waits while there is none, while it is covered, and if it is replaced."""

        def clicks() -> bool:
            target = next((each for each in self.all(selector) if each.is_displayed()), None)
            if target is None:
                return False
            self.browser.execute_async_script(SCROLL_AND_DRAW, target)
            try:
                target.click()
            except (ElementClickInterceptedException, ElementNotInteractableException):
                return False
            return True

        self.until(selector, clicks)

    def fill(self, **texts: str) -> None:
        """By the controls' names. Dates and choices are typed differently in each browser, so values are set."""
        for name, text in texts.items():
            self.browser.execute_script("arguments[0].value = arguments[1]", self.find(f"[name='{name}']"), text)

    def submit(self, **texts: str) -> None:
        """Fills the open dialog in, and waits until it has been taken."""
        dialog = self.find("dialog")
        self.fill(**texts)
        self.click_first("dialog .row button:first-child:enabled")
        self.until("the dialog gone", lambda: dialog not in self.all("dialog"))

    def send(self, label: str, photo: Path) -> None:
        self.find(f"input[aria-label='{label}']").send_keys(str(photo))

    def press(self, *keys: str) -> None:
        ActionChains(self.browser).send_keys(*keys).perform()

    def inspect(self, name: str) -> None:
        """Checks what must hold of every view."""
        self.until(
            "its pictures",
            lambda: self.browser.execute_script(
                "return [...document.images].every(i => i.complete || (i.loading === 'lazy' && i.y > innerHeight))"
            ),
        )
        self.save_screenshot(name)
        self.assertEqual(self.browser.execute_script(FLAWS, self.page_width()), [])

    def inspect_both_sizes(self, name: str) -> None:
        size = self.size
        for label, other in (("phone", PHONE), ("desk", DESK)):
            self.resize(other, "light")
            self.inspect(f"{label}-{name}")
        self.resize(size, "light")

    def save_screenshot(self, name: str) -> None:
        if folder := os.environ.get("SCREENSHOTS"):
            self.browser.save_screenshot(f"{folder}/{name}.png")


class WebKitTest(PageTest):
    """Put before a test case, it runs that in WebKit: in English, and no narrower than its window can be."""

    def start_browser(self) -> None:
        self.browser = webkit()

    def tearDown(self) -> None:
        self.browser.delete_all_cookies()
        super().tearDown()

    def errors(self) -> list[dict[str, Any]]:
        return []

    def speak(self, language: str) -> None:
        self.assertEqual(language, "en-GB")

    def resize(self, size: tuple[int, int], theme: str) -> None:
        self.browser.set_window_size(*size)
        self.size = size
        # The window follows a little later, and cannot be as narrow as a phone.
        halfway = (PHONE[0] + DESK[0]) / 2
        self.until("the new width", lambda: (self.page_width() > halfway) == (size[0] > halfway))

    def page_width(self) -> int:
        return int(self.browser.execute_script("return innerWidth"))

    def set_offline(self, offline: bool) -> None:
        self.assertFalse(offline, "WebKit's driver cannot cut the network; stop the daemon instead")

    def save_screenshot(self, name: str) -> None:
        """Of the whole screen, since the driver's own never returns after a change of size."""
        if folder := os.environ.get("SCREENSHOTS"):
            subprocess.run(
                ["import", "-display", display(), "-window", "root", f"{folder}/webkit-{name}.png"], check=True
            )
