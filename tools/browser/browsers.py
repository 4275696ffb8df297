"""Headless Chromium, and WebKit on a screen of its own."""

import atexit
import functools
import os
import socket
import subprocess
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.remote.file_detector import UselessFileDetector
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.remote.webdriver import WebDriver

# A browser that hangs fails its test, and does not hold up all the others.
RemoteConnection.set_timeout(300)


@functools.cache
def chromium() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    # The sandbox cannot start as root or in a container, and the browser opens only our own page.
    for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu"):
        options.add_argument(argument)
    # A name that is not localhost shows the page as plain HTTP does on a phone.
    options.add_argument("--host-resolver-rules=MAP meters.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    browser = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
    atexit.register(browser.quit)
    return browser


def start(command: list[str], environment: dict[str, str] | None = None) -> subprocess.Popen[str]:
    process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(process.communicate)
    atexit.register(process.terminate)
    return process


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return int(server.getsockname()[1])


def await_port(port: int, process: subprocess.Popen[str]) -> None:
    while process.poll() is None:
        with socket.socket() as caller:
            if caller.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.05)
    raise RuntimeError(f"{process.args!r} has ended")


@functools.cache
def display() -> str:
    screen = start(["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"])
    return ":" + next(screen.stdout or iter(())).strip()


@functools.cache
def webkit() -> WebDriver:
    """The engine of Safari, and so of every browser on an iPhone."""
    port = free_port()
    environment = {
        **os.environ,
        "DISPLAY": display(),
        "LANG": "en_GB.UTF-8",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    }
    await_port(port, start(["WebKitWebDriver", f"--port={port}"], environment))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    browser = webdriver.Remote(f"http://127.0.0.1:{port}", options=options, file_detector=UselessFileDetector())
    atexit.register(browser.quit)
    return browser
