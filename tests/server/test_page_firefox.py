"""The page's main flows in Firefox, whose editing and clipboard differ from Chromium's."""

import shutil

import pytest

webdriver = pytest.importorskip("selenium.webdriver")
from selenium.webdriver import ActionChains, Keys  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
DRIVER = shutil.which("geckodriver")
pytestmark = pytest.mark.skipif(not (FIREFOX and DRIVER), reason="needs Firefox and geckodriver")


class Firefox(webdriver.Firefox):
    def __init__(self, downloads):
        options = webdriver.FirefoxOptions()
        options.binary_location = FIREFOX
        options.add_argument("-headless")
        options.set_preference("browser.download.folderList", 2)
        options.set_preference("browser.download.dir", str(downloads))
        super().__init__(options, webdriver.FirefoxService(DRIVER))

    def until(self, holds):
        return WebDriverWait(self, 60, 0.05).until(lambda _: holds())

    def one(self, selector):
        return self.until(lambda: self.find_element("css selector", selector))

    def wait_for(self, selector, text):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        self.until(lambda: text in self.execute_script(script, selector))

    def type(self, *keys):
        ActionChains(self, 0).send_keys(*keys).perform()

    def control(self, letters):
        ActionChains(self, 0).key_down(Keys.CONTROL).send_keys(letters).key_up(
            Keys.CONTROL
        ).perform()


def row(number, part):
    return f"#rows .row:nth-child({number}) .{part}"


def test_a_paper_is_uploaded_corrected_searched_and_downloaded(api, paper, tmp_path):
    (tmp_path / "paper.tex").write_text(paper)
    with Firefox(tmp_path) as page:
        page.get(str(api.base_url))
        page.wait_for("#formats", ".tex")
        page.one("#file").send_keys(str(tmp_path / "paper.tex"))
        page.wait_for(".active .target", "La fonction")

        # Cutting and pasting keeps the formulae, typing adds one, and Esc can be undone.
        page.control("ax")
        page.wait_for(row(1, "missing"), "f")
        page.type("Si $y$, ")
        page.control("v")
        page.type(" Fin", Keys.ESCAPE)
        page.wait_for("#notice", "discarded")
        page.control("z")
        page.type(Keys.ENTER)
        page.wait_for(row(1, "state"), "Saved")

        page.one(row(3, "target")).click()
        page.control("a")
        page.type("Une variété contient la droite.", Keys.ENTER)
        page.wait_for(row(3, "lessons"), "manifold → variété")
        page.wait_for(row(4, "target"), "La preuve courte suit une variété.")

        api.correct("A manifold contains the line.", "Une variété a la droite.", 2)
        page.wait_for(row(3, "state"), "Replaced")
        page.one(row(3, "restore")).click()
        page.wait_for(row(3, "state"), "Saved")

        page.one("#search").send_keys("variete")
        page.wait_for("#found", "Found: 2")
        page.one("#download").click()
        written = tmp_path / "paper.fr.tex"
        page.until(lambda: written.exists() and written.stat().st_size)
    assert (
        r"Si $y$, La fonction $f$ définit une courbe $C \subset \R$. Fin La" in written.read_text()
    )
