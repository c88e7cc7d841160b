"""Plain words for the ways in which a network fails."""

import socket
import ssl

from tuxarena.link.address import Address, LinkError
from tuxarena.text import printable


def unreachable(address: Address, error: Exception) -> LinkError:
    return LinkError(f"cannot reach {address.server}: {_cause(error)}")


def _cause(error: Exception) -> str:
    match error:
        case socket.gaierror():
            return "no such host; check the spelling"
        case ConnectionRefusedError():
            return "nothing is listening there; is the server running, and on that port?"
        case TimeoutError():
            return "it did not answer in time"
        case ssl.SSLCertVerificationError():
            return f"its certificate cannot be trusted ({printable(error.verify_message)})"
        case ssl.SSLError():
            return "it does not use TLS; try ws:// in place of wss://"
        case OSError():
            return printable(error.strerror or str(error))
        case _:
            return f"it did not answer as a tuxarena server does ({printable(str(error))[:200]})"
