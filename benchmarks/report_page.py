"""Steps through a match's report in Chromium. A bot's name in it tries to be a script."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

NAME = "</script><img src=x onerror=\"document.title='broken'\">@@&amp;"
QUIET = ["--headless", "--disable-background-networking", "--disable-component-update"]


def open_browser() -> webdriver.Chrome:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium") or ""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in [*QUIET, "--window-size=1100,1250", *(["--no-sandbox"] if is_root else [])]:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


def check(browser: webdriver.Chrome, game: str, folder: Path) -> None:
    bots = ["level:2", f"{NAME}=level:3", "level:4", "absent=ugi:./absent"]
    command = ["target/release/starboard", "match", game, "--games", "40", "--out", str(folder)]
    subprocess.run(command + [f"--engine={bot}" for bot in bots], check=True, capture_output=True)
    browser.get((folder / "report.html").as_uri())

    def board() -> str:
        return browser.find_element(By.ID, "board").get_attribute("innerHTML") or ""

    assert "a match of 4 bots" in browser.title and not browser.find_elements(By.TAG_NAME, "img")
    assert [cell.text for cell in browser.find_elements(By.TAG_NAME, "td")].count(NAME) == 2
    games = Select(browser.find_element(By.ID, "pick"))
    assert len(games.options) == 200
    games.select_by_index(1)
    last = board()
    browser.find_element(By.ID, "start").click()
    first = board()
    for _ in browser.find_elements(By.CSS_SELECTOR, "#moves button"):
        before = board()
        browser.find_element(By.TAG_NAME, "body").send_keys(Keys.ARROW_RIGHT)
        assert board() != before
    assert first != last == board()
    assert browser.find_element(By.ID, "board").size["height"] > 300
    assert not browser.get_log("browser")
    if len(sys.argv) > 1:
        browser.save_screenshot(f"{sys.argv[1]}/{game}.png")
    print(f"{game}: the report of {(folder / 'report.html').stat().st_size // 1000} kB works")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, open_browser() as chromium:
        for kind in ("connect4", "quoridor"):
            check(chromium, kind, Path(name, kind))
