"""Sets Dicehall up in .venv beside this file, then runs it.

python3 run.py [ARGUMENTS]       the same as `dicehall [ARGUMENTS]`
python3 run.py test [OPTIONS]    the tests, with any options for pytest
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str) -> None:
    """Installs only when the requirements have changed."""
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(wanted + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == fingerprint:
        return
    print("Setting up Dicehall in .venv. This happens once.", file=sys.stderr, flush=True)
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except (subprocess.CalledProcessError, OSError):
        sys.exit("Could not create .venv. On Debian or Ubuntu: sudo apt install python3-venv")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", f".[{extra}]"], cwd=ROOT):
        sys.exit("Could not install the dependencies. The cause is in pip's output above.")
    stamp.write_text(fingerprint)


def wait_for(command: list[str]) -> int:
    """Ctrl-C reaches the child too. `subprocess.call` would kill it before it had stopped."""
    with subprocess.Popen(command) as child:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        return child.wait()


def main(arguments: list[str]) -> None:
    if sys.hexversion < 0x030B0000:
        sys.exit("Dicehall needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        set_up("test")
        os.chdir(ROOT)
        sharing = ["--numprocesses=4", "--dist=worksteal"]  # Many of the tests wait for a process.
        command = [str(PYTHON), "-m", "pytest", *sharing, *arguments[1:]]
    else:
        set_up("demo" if arguments[:1] == ["demo"] else "postgres")
        command = [str(PYTHON), "-m", "bot", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)  # So that signals reach the bot itself.
    sys.exit(wait_for(command))


if __name__ == "__main__":
    main(sys.argv[1:])
