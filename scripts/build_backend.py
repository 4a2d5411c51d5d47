"""scikit-build-core, with the web client built first.

The client stays out of CMake so that it and the kernel can each fail without losing the other.
Neither failure stops an install.
"""

from collections.abc import Callable
from typing import ParamSpec

import build_client
from scikit_build_core import build

P = ParamSpec("P")


def _after_the_client(hook: Callable[P, str]) -> Callable[P, str]:
    def run(*args: P.args, **kwargs: P.kwargs) -> str:
        build_client.build()
        return hook(*args, **kwargs)

    return run


build_wheel = _after_the_client(build.build_wheel)
build_editable = _after_the_client(build.build_editable)
build_sdist = _after_the_client(build.build_sdist)

get_requires_for_build_wheel = build.get_requires_for_build_wheel
get_requires_for_build_editable = build.get_requires_for_build_editable
get_requires_for_build_sdist = build.get_requires_for_build_sdist
