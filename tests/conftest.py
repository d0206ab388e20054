import os

os.environ["QT_QPA_PLATFORM"] = "offscreen"

import pytest


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("SVMGUI_HOME", str(tmp_path / "home"))


@pytest.fixture
def launch(qtbot):
    """Opens a window on a Scene, a file or an example's name, and returns its Driver once it has settled."""
    from tests.driver import Driver

    drivers = []

    def start(what="moons", size=(1280, 720), settle=True):
        drivers.append(Driver(what, size))
        return drivers[-1].settle() if settle else drivers[-1]

    yield start
    for driver in drivers:
        driver.dispose()
