"""How a command ends when it cannot go on."""

import sys
from typing import NoReturn

from demine.session.names import printable

EXIT_FAILED, EXIT_BAD_INPUT = 1, 2


def fail(message: str, status: int) -> NoReturn:
    print(f"demine: {printable(message)}", file=sys.stderr)
    sys.exit(status)
