"""Which build is installed: the one compiled with mypyc, or plain Python."""

from importlib.util import find_spec


def is_compiled() -> bool:
    return find_spec("tuxarena.hot__mypyc") is not None
