"""The HTML pages, in Chromium."""

import shutil

import pytest
from product import PROJECT, suritune

pytestmark = pytest.mark.integration

PHONE, DESK = 360, 1280

OVERFLOW = "document.documentElement.scrollWidth - innerWidth"
TEXT_OUTSIDE_PICTURE = """picture => [...picture.querySelectorAll('text')]
  .filter(text => text.getBoundingClientRect().right > picture.getBoundingClientRect().right).length"""


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright  # Slow to load, and `make test` collects this file.

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def show(browser, tmp_path):
    """Opens a command's page, and afterwards requires that it asked for nothing and raised no complaint."""
    file, requests, complaints = tmp_path / "page.html", [], []
    page = browser.new_page()
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))

    def open_page(*command):
        file.write_text(suritune(*command, "--format", "html").stdout)
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert (requests, complaints) == ([file.as_uri()], [])


def widths(page):
    for width in (PHONE, 700, DESK):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(OVERFLOW) <= 0, width
        yield width


def test_a_diagnosis_reads_at_every_width(show):
    page = show("diagnose", PROJECT / "examples/paste.txt", PROJECT / "examples/lab-sensor.tar.gz", "absent")
    for _ in widths(page):
        assert page.locator("h1").is_visible() and page.locator("li pre").first.is_visible()


def test_the_audit_reads_at_every_width_and_in_print(show, awkward):
    page = show("check", "--from", awkward)
    assert page.title().startswith("Audit of <script>")
    assert page.locator("script, img").count() == 0
    for _ in widths(page):
        picture = page.locator("svg:visible")
        assert picture.bounding_box()["width"] >= 0.9 * int(picture.get_attribute("width"))
        assert picture.evaluate(TEXT_OUTSIDE_PICTURE) == 0
    finding = page.locator("article", has_text="nic.pause").first.inner_text()
    assert finding.startswith("fail") and "ethtool -A eth1" in finding

    passed = page.locator(".results li", has_text="nic.mtu")
    assert not passed.evaluate("row => row.checkVisibility()")
    page.emulate_media(media="print", color_scheme="dark")
    assert passed.evaluate("row => row.checkVisibility()")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


def test_the_loss_page_reads_at_every_width(show, awkward):
    page = show("drops", "--from", awkward)
    for _ in widths(page):
        assert page.get_by_role("rowheader", name="AF_PACKET ring").is_visible()


@pytest.mark.parametrize("count", [3, 1000])
def test_the_fleet_reads_at_every_width(show, fleet, save, audit, count):
    for number in range(count - 1):
        save(f"ids{number}.a-rather-long-name-of-a-site.example.org")
    ids = [result["id"] for result in audit("")["results"]]
    save("<img src=x>", dict.fromkeys(ids[: 2 if count == 3 else None], "fail"))
    page = show("report", fleet)
    dropping = "" if count == 3 else "1 dropping packets, "
    assert page.locator("h1").inner_text() == f"{count:,} sensors: {dropping}1 failing, {count - 1} well."
    assert page.locator(".matrix tbody tr").count() == (3 if count == 3 else 2)
    assert page.locator(".readings tbody tr").count() == count
    assert page.locator(".readings tbody th").first.inner_text() == "<img src=x>"
    row = page.locator(".matrix tbody tr", has_text="<img src=x>")
    for _ in widths(page):
        row.locator("td").last.scroll_into_view_if_needed()
        assert row.locator("th").bounding_box()["x"] >= 0
    assert set(row.locator("td").all_inner_texts()) == {"fail" if count == 3 else "F"}


def test_a_tune_result_reads_at_every_width(show):
    page = show("tune", "--from", PROJECT / "tests/frozen/tune-1.json")
    for _ in widths(page):
        bars = [page.locator(".chart li", has_text=name).locator(".bar") for name in ("detection", "logging")]
        assert bars[0].bounding_box()["width"] > 10 * bars[1].bounding_box()["width"] > 0
