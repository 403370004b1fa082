"""What the tests do in Chromium."""

import shutil

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    document.querySelector("#drop").dispatchEvent(drop);
}"""


def row(page, number):
    return page.locator("#rows .row").nth(number - 1)


def retype(page, text):
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)


def click(within, name):
    within.get_by_role("button", name=name, exact=True).click()


def downloaded(page, button):
    with page.expect_download() as started:
        click(page, button)
    return started.value.suggested_filename, started.value.path().read_bytes()
