import pytest
from model.sensor import Sensor


@pytest.fixture
def site(tmp_path):
    """Writes a site file of these lines, after the format's, and gives its path."""

    def write(*lines):
        path = tmp_path / "site.conf"
        path.write_text("\n".join(("format = 1", *lines, "")))
        path.chmod(0o644)
        return path

    return write


@pytest.fixture(scope="session")
def pausing(tmp_path_factory):
    """A snapshot of 2026-01-01, of a tuned sensor whose eth1 sends pause frames."""
    sensor = Sensor.tuned()
    sensor.port.pause_tx = True
    return sensor.write(tmp_path_factory.mktemp("pausing"))
