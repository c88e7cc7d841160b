"""Runs tuxarena from a clone, on any system. The first run installs all that it needs into .venv.

python run.py serve --host 0.0.0.0    any command of tuxarena, with its arguments
python run.py test                    the tests, with any arguments of pytest
python run.py install [dev]           only installs, as the Makefile has it do
"""

# Python 3.6 must be able to read this file, so that it can say that it is too old.

import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).absolute().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = str(PROGRAMS / "python")
PINS = ROOT / "constraints.txt"
INSTALLED, INSTALLED_DEV = VENV / ".installed", VENV / ".installed-dev"


def is_newer(stamp: Path, *sources: Path) -> bool:
    return stamp.exists() and all(stamp.stat().st_mtime >= f.stat().st_mtime for f in sources)


def succeeds_in_venv(code: str) -> bool:
    try:
        return subprocess.call([PYTHON, "-c", code], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_venv() -> None:
    if sys.version_info < OLDEST_PYTHON:
        needed, found = ".".join(map(str, OLDEST_PYTHON)), sys.version.split()[0]
        example = "py -3.13 run.py" if sys.platform == "win32" else "make PYTHON=python3.13"
        sys.exit(
            f"error: tuxarena needs Python {needed} or later, and this is {found}. "
            f"Install a later one and name it, as in: {example}"
        )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"error: {VENV} could not be made")


def pip_install(*arguments: str) -> bool:
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # An editable install is never compiled, so it need not fetch the compiler's tools.
    env = {**os.environ, "TUXARENA_PURE_PYTHON": "1"}
    return subprocess.call([*pip, "--constraint", PINS.name, *arguments], cwd=ROOT, env=env) == 0


def install(for_tests: bool) -> None:
    if not is_newer(INSTALLED, ROOT / "pyproject.toml", PINS):
        if not succeeds_in_venv(f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"):
            make_venv()
        if not succeeds_in_venv("import pip"):  # Its making was interrupted.
            subprocess.call([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL)
        print("Installing into .venv. This takes a minute or two.", file=sys.stderr)
        if not pip_install("--editable", "."):
            sys.exit("error: tuxarena could not be installed")
        if not pip_install("--only-binary", "pyb2d3", "--editable", ".[mice]"):
            print("Mice cannot be hosted: its physics engine did not install.", file=sys.stderr)
        INSTALLED.touch()
    if for_tests and not is_newer(INSTALLED_DEV, INSTALLED):
        if not pip_install("--editable", ".[dev]"):
            sys.exit("error: the tools for the tests could not be installed")
        INSTALLED_DEV.touch()


def become(module: str, *arguments: str) -> None:
    """Run a module in .venv, and end with its status."""
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), *os.get_exec_path()])
    command = [PYTHON, "-P", "-m", module, *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Ctrl-C and Ctrl-Break reach the child too, which may need a moment to stop.
    for number in (signal.SIGINT, signal.SIGBREAK):
        signal.signal(number, lambda *_: None)
    sys.exit(subprocess.call(command))


def main() -> None:
    words = sys.argv[1:]
    if not words:
        sys.exit(__doc__)
    install(for_tests=words[0] == "test" or words == ["install", "dev"])
    if words[0] == "test":
        os.chdir(ROOT)
        os.environ["PYTHONUTF8"] = "1"  # The tests read and write files in the default encoding.
        parallel = "--numprocesses", "auto", "--dist", "worksteal"
        become("pytest", *parallel, "-m", "not slow", *words[1:])
    elif words[0] != "install":
        become("tuxarena.cli", *words)


if __name__ == "__main__":
    main()
