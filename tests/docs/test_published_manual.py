"""The manual as it is read: in Chromium with no network, and as a PDF."""

import functools
import http.server
import re
import shutil
import threading

import pytest
from product import PROJECT, run

pytestmark = pytest.mark.integration
HTML = PROJECT / "build" / "html"
PHONE = {"width": 360, "height": 740}
# Whatever ends beyond the screen, unless it is inside something that scrolls by itself.
CUT_OFF = """() => [...document.querySelectorAll('.rst-content *')]
  .filter(each => each.getBoundingClientRect().right > innerWidth + 1)
  .filter(each => !each.closest('pre, .wy-table-responsive'))
  .map(each => each.outerHTML.slice(0, 100))"""


def make(target):
    done = run("make", target, cwd=PROJECT)
    assert done.returncode == 0, done.stdout + done.stderr


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site():
    make("html")
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(QuietHandler, directory=HTML)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@pytest.fixture(scope="module")
def tab(site):
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
        # Nothing leaves this machine, even from a page that is at fault.
        context.route(re.compile(f"^(?!{re.escape(site)})"), lambda route: route.abort())
        yield context.new_page()
        browser.close()


def test_every_page_fits_a_phone_and_asks_for_nothing_outside(site, tab):
    faults = []
    tab.on("request", lambda request: request.url.startswith((site, "data:")) or faults.append(request.url))
    tab.on("response", lambda response: response.status < 400 or faults.append(response.url))
    tab.on("pageerror", lambda error: faults.append(str(error)))
    for page in sorted(PROJECT.glob("docs/*.rst")):
        tab.goto(f"{site}{page.stem}.html")
        tab.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        faults += [f"{page.stem}: {element}" for element in tab.evaluate(CUT_OFF)[:3]]
        if tab.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{page.stem} scrolls sideways")
    assert [fault for fault in faults if not fault.endswith("favicon.ico")] == []


def test_a_findings_link_leads_to_a_block_that_can_be_copied(site, tab):
    tab.goto(f"{site}nic.html#nic-pause")
    block = tab.locator("section:has(> #nic-pause) .highlight").first
    block.locator(".copybtn").click()
    assert tab.evaluate("navigator.clipboard.readText()").strip() == block.locator("pre").inner_text().strip()


@pytest.mark.parametrize("name", ["pkt_on_wrong_thread", "stream.pkt_invalid_ack", "capture.dpdk.no_mbufs"])
def test_search_finds_a_counter(site, tab, name):
    tab.goto(f"{site}search.html?q={name}")
    tab.wait_for_selector("#search-results a[href*='counters.html']")
    tab.goto(f"{site}counters.html")
    assert name in tab.inner_text("[role=main]")


def test_each_runbook_script_can_be_downloaded_and_copied(site, tab):
    tab.goto(f"{site}examples.html")
    for script in PROJECT.glob("examples/*.sh"):
        link = tab.locator("a.download", has_text=script.name)
        assert tab.request.get(site + link.get_attribute("href")).text() == script.read_text()
        section = link.locator("xpath=ancestor::section[1]")
        assert "Cost: " in section.inner_text()
        section.locator("summary").click()
        section.locator("button.copybtn").click(force=True)
        assert tab.evaluate("navigator.clipboard.readText()").strip() == script.read_text().strip()


def test_the_pdf_has_the_text_and_the_plots_within_its_margins():
    make("pdf")
    text = run("pdftotext", PROJECT / "build/suritune.pdf", "-").stdout
    assert "Turn pause frames (flow control) off" in text and "ethtool -A eth1" in text
    log = (PROJECT / "build/latex/suritune.log").read_text(errors="replace")
    assert "ring-size-absorbed.pdf" in log and "graphviz-" in log
    # The margin is 62 points wide.
    assert [width for width in re.findall(r"Overfull \\hbox \((\d+)\.", log) if int(width) > 20] == []
