"""Builds client/ into src/demine/_client, unless that is up to date. Needs `npm` on PATH."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CLIENT = ROOT / "client"
STAMP = ROOT / "src" / "demine" / "_client" / "sources.sha256"

# Unlike `npm ci`, this follows the lock file without fetching again what is already there.
INSTALL = ["install", "--no-save", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
# By default npm waits over a minute for a registry that cannot be reached.
IMPATIENT = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000"]


def fingerprint() -> str:
    """A hash of the sources. Their dates would not survive a source distribution."""
    digest = hashlib.sha256()
    for folder, subfolders, names in os.walk(CLIENT):
        subfolders[:] = sorted(set(subfolders) - {"node_modules"})
        for name in sorted(names):
            path = Path(folder, name)
            digest.update(path.relative_to(CLIENT).as_posix().encode())
            digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def npm(*arguments: str) -> None:
    command = [shutil.which("npm") or "npm", "--no-update-notifier", *arguments]
    subprocess.run(
        command,
        cwd=CLIENT,
        check=True,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )


def build(*, force: bool = False) -> bool:
    """False, with the cause on standard error, if it fails."""
    try:
        sources = fingerprint()
        if force or not STAMP.is_file() or STAMP.read_text() != sources:
            npm(*INSTALL, *IMPATIENT)
            npm("run", "build")
            STAMP.write_text(sources)
    except subprocess.CalledProcessError as fault:
        cause = fault.output.decode(errors="replace")
    except OSError as fault:
        cause = str(fault)
    else:
        return True
    print(f"{cause}\ndemine: the web client could not be built", file=sys.stderr)
    return False


if __name__ == "__main__":
    sys.exit(0 if build(force="--force" in sys.argv) else 1)
