"""Keeps an exception in an event handler from reaching Qt, where PySide can crash on it."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

Class = TypeVar("Class", bound=type)


def guarded(cls: Class) -> Class:
    """The class's event handlers report exceptions through `sys.excepthook`, as slots do."""
    for name, method in list(vars(cls).items()):
        if name.endswith("Event") or name in ("event", "eventFilter"):
            setattr(cls, name, _reporting(method))
    return cls


def _reporting(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def handle(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return False

    return handle
