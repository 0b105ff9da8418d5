"""Headless Chromium, for testing pages and for taking their pictures."""

import os
import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

from selenium import webdriver
from selenium.webdriver.chrome.options import Options
from selenium.webdriver.chrome.service import Service

QUIET = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update",
         "--disable-dev-shm-usage", "--hide-scrollbars"]


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise SystemExit(f"{name} is missing; run scripts/setup chromium chromium-driver")
    return path


class Browser:
    def __init__(self) -> None:
        self.downloads = tempfile.TemporaryDirectory()
        options = Options()
        options.binary_location = program("chromium")
        # Chromium's sandbox does not start as root.
        for flag in QUIET + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.arguments.append(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        # Parts of Selenium have no type annotations.
        self.driver: Any = webdriver.Chrome(service=Service(program("chromedriver")),
                                            options=options)
        self.command("Browser.setDownloadBehavior", behavior="allow",
                     downloadPath=self.downloads.name)
        self.command("Network.enable")
        self.command("Network.emulateNetworkConditions", offline=True, latency=0,
                     downloadThroughput=0, uploadThroughput=0)

    def close(self) -> None:
        self.driver.quit()
        self.downloads.cleanup()

    def command(self, name: str, **parameters: object) -> Any:
        return self.driver.execute_cdp_cmd(name, parameters)

    def open(self, page: Path, width: int = 960, dark: bool = False) -> None:
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=1000,
                     deviceScaleFactor=1, mobile=False)
        self.set_dark(dark)
        self.driver.get(page.resolve().as_uri())

    def set_dark(self, dark: bool, media: str = "screen") -> None:
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.command("Emulation.setEmulatedMedia", media=media, features=[scheme])

    def value(self, expression: str) -> Any:
        return self.driver.execute_script(f"return {expression}")

    def complaints(self) -> list[str]:
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def saved_image(self, figure: int) -> bytes:
        """Presses a figure's button, and gives the file that the page saves."""
        self.driver.find_elements("css selector", "figure button")[figure].click()
        for _ in range(300):
            for file in Path(self.downloads.name).glob("*.png"):
                if (image := file.read_bytes()).endswith(b"IEND\xaeB`\x82"):
                    file.unlink()
                    return image
            time.sleep(0.1)
        raise TimeoutError("the page saved no image")
