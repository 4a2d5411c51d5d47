"""A shell in a real tmux, on a socket of its own."""

import shlex
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support.programs import need
from tests.support.terminal import COMMAND, PATIENCE_SECONDS, _environment

_POLL_SECONDS = 0.02
_MODES = "#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{mouse_sgr_flag} #{wrap_flag}"
# Runs the game in the foreground, and records what it did to the terminal.
_SCRIPT = """
stty -g >before
sh -c 'echo $$ >pid; exec "$@"' sh "$@"
status=$?
stty -g >after
echo "ended with $status."
read -r _
"""


@contextmanager
def in_tmux(*arguments, env=None, cols=80, rows=24):
    """`demine` with these arguments, for a `with` block."""
    program = need("tmux")
    # pytest's own folders can be too long for a socket's path.
    with tempfile.TemporaryDirectory(prefix="demine-tmux-", dir="/tmp") as folder:
        tmux = Tmux(program, Path(folder))
        settings = {"LC_ALL": "C.UTF-8", "PYTHONUTF8": ""} | (env or {})
        game = ["env", *(f"{name}={value}" for name, value in settings.items()), *COMMAND]
        command = shlex.join(["sh", "-c", _SCRIPT, "sh", *game, *map(str, arguments)])
        tmux.run("new-session", "-d", "-x", cols, "-y", rows, "-c", folder, command)
        try:
            yield tmux
        finally:
            tmux.close()


class Tmux:
    def __init__(self, program, folder):
        self._folder = folder
        (folder / "conf").write_text("set -g status off\nset -g default-shell /bin/sh\n")
        self._command = [program, "-u", "-S", folder / "socket", "-f", folder / "conf"]

    def run(self, *arguments):
        command = [*self._command, *map(str, arguments)]
        return subprocess.check_output(command, env=_environment(), encoding="utf-8")

    def press(self, *keys):
        """Keys by tmux's names, such as `f`, `Space`, `Up` or `C-c`."""
        if keys:
            self.run("send-keys", *keys)

    def resize(self, cols, rows):
        self.run("resize-window", "-x", cols, "-y", rows)

    def screen(self, styled=False):
        return self.run("capture-pane", "-p", *["-e"] * styled)

    def wait_for(self, *wanted):
        """The screen, once it holds each text and satisfies each function.

        A frame may be caught half drawn, so name here all that must be on it.
        """

        def is_there(screen):
            return all(each(screen) if callable(each) else each in screen for each in wanted)

        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_there(screen := self.screen()):
            is_hopeless = "ended with" in screen or time.monotonic() > deadline
            assert not is_hopeless, f"{wanted!r} never came:\n{screen}"
            time.sleep(_POLL_SECONDS)
        return screen

    @property
    def pid(self):
        return int((self._folder / "pid").read_text())

    def finish(self):
        """Waits for the game to end. Returns its status."""
        screen = self.wait_for("ended with")
        assert "Traceback" not in self.run("capture-pane", "-p", "-S", "-")
        return int(screen.split("ended with")[1].split(".")[0])

    @property
    def is_restored(self):
        """After `finish`: whether the screen, cursor, mouse and line settings are a shell's."""
        before, after = ((self._folder / name).read_text() for name in ("before", "after"))
        return before == after and self.run("display", "-p", _MODES).strip() == "0 1 0 0 1"

    def close(self):
        self.run("kill-server")
