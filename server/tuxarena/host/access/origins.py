"""Which web pages may open a WebSocket. A browser lets any site try, and names it in `Origin`."""

from ipaddress import ip_address

from tuxarena.host.access.rate_limits import TokenBucket
from tuxarena.host.config.model import ANY_ORIGIN, AUTHORITY, Config
from tuxarena.host.logs import log
from tuxarena.text import quoted

WARNINGS_PER_MINUTE = 1


def is_this_machine(authority: str) -> bool:
    """Whether HOST[:PORT] means the asker's own machine, whatever any DNS server may say."""
    found = AUTHORITY.fullmatch(authority)
    name = found[1].strip("[]").lower() if found else ""
    try:
        address = ip_address(name)
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


class Origins:
    """A server for this machine alone keeps out the sites that its user happens to visit."""

    def __init__(self, config: Config, shared: bool) -> None:
        self._shared = shared
        self._own_name = config.host.lower()
        self._warnings = TokenBucket(WARNINGS_PER_MINUTE, WARNINGS_PER_MINUTE)
        self.configure(config)

    def configure(self, config: Config) -> None:
        self._allowed = {origin.lower().rstrip("/") for origin in config.allowed_origins}
        self._any = self._shared or bool(config.trusted_proxies) or ANY_ORIGIN in self._allowed

    def admits(self, origin: str, host: str) -> bool:
        """A browser tells a page nothing of why it was refused, so the log does."""
        allowed = self.allows(origin, host)
        if not allowed and self._warnings.spend():
            advice = "if it is yours, add it to allowed_origins, or set public_url behind a proxy"
            log.warning("refused a page of %s; %s", quoted(origin), advice)
        return allowed

    def allows(self, origin: str, host: str) -> bool:
        origin, host = origin.lower(), host.lower()
        if self._any or origin in self._allowed:
            return True
        # That the two agree is not enough, since a site can point its own name at 127.0.0.1.
        ours = is_this_machine(host) or host.partition(":")[0] == self._own_name
        return ours and origin.partition("://")[2] == host
