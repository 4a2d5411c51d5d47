"""The installed package plays a whole game far from the checkout. Only one test compiles C++."""

import json
import os
import shutil
import subprocess
import sys
import tomllib

import pytest

from tests.support.programs import CHECKOUT, need

pytestmark = pytest.mark.timeout(900)

LAYOUT = """\
* . . . . *
. . . . . .
. . . . . .
. . . . . .
. . . . . .
* . . . . *
"""
OPEN_A_NUMBER_THEN_A_MINE = "s 2,2\ns 1,1\n"
# It passes CMake's trials, and fails only on the real sources.
BROKEN_COMPILER = """#!/bin/sh
case "$*" in *include/python*) exit 1 ;; esac
exec {real} "$@"
"""


def run(*command, cwd, typed=""):
    # Neither the checkout's modules nor, inside a Git hook, its repository may leak in.
    env = {
        name: value
        for name, value in os.environ.items()
        if name not in ("PYTHONPATH", "GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE")
    }
    done = subprocess.run(command, cwd=cwd, env=env, input=typed, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of the checkout as it stands, committed or not, without what Git ignores."""
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this copy of the project is not a Git checkout")
    copy = tmp_path / "source"
    names = run(need("git"), "ls-files", "-z", "-co", "--exclude-standard", cwd=CHECKOUT)
    for name in names.split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    return copy


def install(requirement, folder):
    """Installs into a new environment, and gives the folder of its commands."""
    run(need("uv"), "venv", "--python", sys.executable, "env", cwd=folder)
    run(need("uv"), "pip", "install", "--python", "env/bin/python", requirement, cwd=folder)
    return folder / "env" / "bin"


def assert_it_plays(commands, folder, solver):
    folder.mkdir()
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    version = run(commands / "python", "-m", "demine", "--version", cwd=folder)
    assert version == f"demine {project['version']} ({solver})\n"

    demine = commands / "demine"
    (folder / "layout.txt").write_text(LAYOUT)
    options = ["--rows", "6", "--cols", "6", "--difficulty", "1", "--board", "layout.txt"]
    screen = run(demine, "campaign", *options, cwd=folder, typed=OPEN_A_NUMBER_THEN_A_MINE)
    assert "You were blown by a mine!" in screen

    scores = run(demine, "scores", "--all", "--format", "json", cwd=folder)
    games = [json.loads(line) for line in scores.splitlines()]
    assert [(game["game"], game["result"]) for game in games] == [("campaign", "lost")]

    solved = run(demine, "solve", "-", "--mines", "2", "--json", cwd=folder, typed="###\n121\n")
    assert json.loads(solved)["safe"] == [[1, 2]]
    made = run(demine, "generate", "--no-guess", "--seed", "1", cwd=folder)
    assert made.count("*") == 10


def test_an_install_from_a_wheel_plays_and_solves_with_the_kernel(source, tmp_path):
    need("g++")
    # This builds the wheel from the source distribution, which tests that too.
    run(need("uv"), "build", "--python", sys.executable, "--out-dir", tmp_path, cwd=source)
    shutil.rmtree(source)
    [wheel] = tmp_path.glob("*.whl")
    assert_it_plays(install(wheel, tmp_path), tmp_path / "elsewhere", "C++ kernel")


@pytest.mark.parametrize("state", ["missing", "broken"])
def test_an_install_from_a_git_url_needs_no_compiler(source, tmp_path, monkeypatch, state):
    compiler = tmp_path / "compiler"
    if state == "broken":
        compiler.write_text(BROKEN_COMPILER.format(real=need("g++")))
        compiler.chmod(0o755)
    monkeypatch.setenv("CXX", str(compiler))
    git = [need("git"), "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    with monkeypatch.context() as plain_git:
        plain_git.setenv("GIT_CONFIG_GLOBAL", os.devnull)  # No signing and no hooks.
        run(*git, "init", cwd=source)
        run(*git, "add", ".", cwd=source)
        run(*git, "commit", "-m", "Snapshot", cwd=source)
    commands = install(f"git+{source.as_uri()}", tmp_path)
    shutil.rmtree(source)
    assert_it_plays(commands, tmp_path / "elsewhere", "Python solver")
