"""What the HTML pages hold. test_browser.py shows them."""

import re
from html.parser import HTMLParser

import pytest
from model.network_port import RANDOM_KEY
from model.sensor import Sensor
from product import PROJECT, assert_refused, suritune


class Page(HTMLParser):
    def __init__(self, done):
        super().__init__()
        assert done.stderr == ""
        self.tags, self.links, self.texts = set(), [], []
        self.feed(done.stdout)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


def check_page(snapshot, *options, **more):
    return Page(suritune("check", "--from", snapshot, "--format", "html", *options, **more))


def test_the_audit_keeps_text_as_text_and_links_to_a_published_manual(awkward):
    page = check_page(
        awkward, "--only=nic.pause,suricata.hyperscan", env={"SURITUNE_MANUAL": 'https://example.org/"a"/'}
    )
    assert not page.tags & {"script", "img", "link"}
    assert "Audit of <script>\"'&?\ufffd??</title>" in page.texts
    assert any('<img src="x">]]>&amp;' in text for text in page.texts)
    assert any(text.startswith("ethtool -A eth1") for text in page.texts)
    assert 'https://example.org/"a"/nic.html#nic-pause' in page.links
    assert {"AF_PACKET ring", "<b>ours</b> & 'theirs'", "expired", "<i>old"} <= set(page.texts)


def test_the_picture_shows_where_things_are_and_not_where_they_belong(tmp_path):
    sensor = Sensor.tuned()
    sensor.port.irq_effective = [0, *sensor.port.irq_cpus[1:]]
    texts = check_page(sensor.write(tmp_path), "--only", "nic.pause").texts
    cells = {text for text in texts if re.fullmatch(r"[A-Z]+ \d+", text)}
    assert len(cells) == 24 and {"I 0", "N 1", "WI 7", "W 8"} <= cells
    assert texts.index("Socket 1") < texts.index("Interface eth1")


def test_a_bare_machine_still_gets_a_page(tmp_path):
    (tmp_path / "proc").mkdir()
    page = check_page(tmp_path, "--only", "nic.pause")
    assert {"No failure", "1 unknown", "The CPU topology could not be read."} <= set(page.texts)


@pytest.mark.parametrize("command", [["check", "--from"], ["drops", "--from"], ["diagnose"], ["report"]])
def test_a_page_explains_its_findings_and_links_only_within_itself(tmp_path, command):
    sensor = Sensor.tuned()
    sensor.port.key = RANDOM_KEY
    done = suritune(*command, sensor.write(tmp_path), "--format", "html", env={"SURITUNE_MANUAL": ""})
    page = Page(done)
    assert page.links and set(page.links) <= {
        f"#{name}" for name in re.findall(r' id="([^"]+)"', done.stdout)
    }
    why = (PROJECT / "docs/nic.rst").read_text().partition(".. recommendation:: nic.rss-key\n\n")[2]
    assert re.search(r"(\w+ ){5}", why)[0] in " ".join(page.texts)


def test_a_sensors_name_stays_text_in_the_fleets_page(save):
    page = Page(suritune("report", save("<img>", {"nic.pause": "fail"}), "--format", "html"))
    assert "<img>" in page.texts and "img" not in page.tags


def test_the_manual_is_a_place_and_no_script(fleet):
    done = suritune("report", fleet, "--format", "html", env={"SURITUNE_MANUAL": "javascript:a"})
    assert_refused(done, "SURITUNE_MANUAL")
