"""Finds the Explain views."""

import importlib
import pkgutil
from functools import cache
from typing import Any, get_args

import svmgui.explain
from svmgui.explain.view import ExplainView, Group


@cache
def views() -> dict[str, ExplainView[Any, Any]]:
    """By name, in the order of the menu."""
    modules = pkgutil.iter_modules(svmgui.explain.__path__, "svmgui.explain.")
    found = [view for m in modules if (view := getattr(importlib.import_module(m.name), "VIEW", None))]
    found.sort(key=lambda view: (get_args(Group).index(view.group), view.order))
    return {view.name: view for view in found}
