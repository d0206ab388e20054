import os

import pytest
import system_packages

from svmgui.app import preflight

COMMAND = "sudo apt-get install libegl1 xvfb"


def install_as(user, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: user)
    return system_packages.install(["libegl1", "xvfb"])


def test_root_installs_and_keeps_standard_output_clean(programs, monkeypatch, capfd):
    log = programs("apt-get")
    assert install_as(0, monkeypatch)
    update, install = log.read_text().splitlines()
    assert update.endswith(" update")
    assert install.endswith(" libegl1 xvfb")
    assert capfd.readouterr().out == ""


def test_sudo_is_used_when_it_needs_no_password(programs, monkeypatch):
    log = programs("sudo")
    assert install_as(1000, monkeypatch)
    calls = log.read_text().splitlines()
    assert all(call.startswith("sudo -n ") for call in calls)
    assert calls[-1].endswith(" libegl1 xvfb")


@pytest.mark.parametrize(("user", "failing"), [(1000, "sudo"), (1000, "apt-get"), (0, "apt-get")])
def test_otherwise_the_command_is_printed(programs, monkeypatch, capfd, user, failing):
    programs(failing, status=1)
    assert not install_as(user, monkeypatch)
    assert COMMAND in capfd.readouterr().err


def test_only_what_is_absent_and_needed_is_asked_for(programs, monkeypatch):
    monkeypatch.setattr(preflight, "X11_LIBRARIES", {"libsvmgui-absent.so.1": "window-only"})
    tools = {"here": "present-tool", "gone": "absent-tool"}
    assert system_packages.missing(True, tools) == []  # No apt yet.
    programs("apt-get")
    programs("here")
    without_window = set(system_packages.missing(False))
    assert set(system_packages.missing(True, tools)) - without_window == {"window-only", "absent-tool"}
