"""A headless Chromium that reads local files, where one is installed."""

import shutil
from contextlib import contextmanager

import pytest


@contextmanager
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        pytest.skip("chromium and chromedriver are not installed")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    # A container's root user cannot start the sandbox.
    for flag in "headless", "no-sandbox", "disable-dev-shm-usage", "disable-background-networking":
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield browser


def visit(browser, path, width=1100, height=700):
    """Open the file, and return the shadow root of each of its players once they are ready."""
    from selenium.webdriver.support.wait import WebDriverWait

    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 600}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.get(path.as_uri())
    ready = "return [...document.querySelectorAll('hyperplane-player')].every(p => p.frame >= 0)"
    WebDriverWait(browser, 30, 0.02).until(lambda _: browser.execute_script(ready))
    return [one.shadow_root for one in browser.find_elements("tag name", "hyperplane-player")]


def find(root, selector):
    return root.find_element("css selector", selector)
