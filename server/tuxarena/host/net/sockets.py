"""The listening socket, and the addresses at which it can be reached."""

import errno
import os
import socket
from ipaddress import ip_address

from tuxarena.errors import TuxarenaError
from tuxarena.text import quoted

BACKLOG = 1024


def listen(host: str, port: int) -> socket.socket:
    """Raises a TuxarenaError that says what to change."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        number = error.errno if isinstance(error, OSError) else None
        if number == errno.EADDRINUSE:
            raise TuxarenaError(
                f"port {port} is already in use; stop what uses it, or pick another with --port"
            ) from error
        reason = os.strerror(number) if number and number > 0 else "there is no such address"
        raise TuxarenaError(f"cannot listen on {quoted(host)}, port {port}: {reason}") from error


def url_of(host: str, port: int, secure: bool = False) -> str:
    return f"{'wss' if secure else 'ws'}://{f'[{host}]' if ':' in host else host}:{port}"


def lan_host() -> str:
    """This machine's address on its network, or failing that its name."""
    import psutil

    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = (
        ip_address(found.address)
        for interface, all_found in psutil.net_if_addrs().items()
        for found in all_found
        if interface in running and found.family == socket.AF_INET
    )
    usable = (str(each) for each in addresses if not each.is_loopback and not each.is_link_local)
    return next(usable, socket.gethostname())
