import importlib
import inspect
import pkgutil

from PySide6.QtCore import QObject

import svmgui
from svmgui.canvas import tools


def test_an_exception_in_a_mouse_handler_is_reported_and_the_window_lives_on(launch, qtbot, monkeypatch):
    app = launch()
    with monkeypatch.context() as patch, qtbot.captureExceptions() as caught:
        patch.setattr(tools, "point_at", lambda *arguments: {}["missing"])
        app.click((0, 2))
    assert {kind for kind, _, _ in caught} == {KeyError}
    assert len(app.click((0, 2)).scene.data) == 101


def test_every_event_handler_is_guarded():
    packages = [
        module for module in pkgutil.walk_packages(svmgui.__path__, "svmgui.") if ".svm." not in module.name
    ]
    classes = {
        cls
        for p in packages
        for _, cls in inspect.getmembers(importlib.import_module(p.name), inspect.isclass)
    }
    handlers = [
        (cls, method)
        for cls in classes
        if issubclass(cls, QObject) and cls.__module__.startswith("svmgui")
        for name, method in vars(cls).items()
        if name.endswith("Event") or name in ("event", "eventFilter")
    ]
    assert len(handlers) > 20
    assert [cls for cls, method in handlers if not hasattr(method, "__wrapped__")] == []
