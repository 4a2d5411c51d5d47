"""Whether the C++ kernel is there. Without it everything still works, more slowly."""

import os
from importlib import import_module
from types import ModuleType


def _load() -> ModuleType | None:
    if os.environ.get("DEMINE_KERNEL") == "python":
        return None
    try:
        return import_module("demine._kernel")
    except ImportError:
        return None


kernel = _load()
