"""How much of the server one address may take."""

from collections import Counter
from collections.abc import Hashable, Iterable
from ipaddress import ip_network

from tuxarena.host.access.addresses import Address, address_group, parse_address
from tuxarena.host.access.rate_limits import TokenBuckets
from tuxarena.host.config.model import Config
from tuxarena.host.errors import RefusalError
from tuxarena.text import counted

CONNECTIONS_PER_ADDRESS = 64
ARRIVALS_PER_MINUTE = 240
DOWNLOADS_PER_MINUTE = 1200
SOCKETS_PER_BROWSER = 7
"""Six for files, and the game's."""
SPARE_SOCKETS = 16


class _AddressCounter:
    """Counts things in all and by address."""

    def __init__(self) -> None:
        self._groups: dict[Hashable, str] = {}
        self._counts: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._groups)

    def add(self, thing: Hashable, address: Address) -> int:
        """Gives the number that its address now has."""
        group = self._groups[thing] = address_group(address)
        self._counts[group] += 1
        return self._counts[group]

    def discard(self, thing: Hashable) -> None:
        if (group := self._groups.pop(thing, None)) is not None:
            self._counts[group] -= 1
            if not self._counts[group]:
                del self._counts[group]


class Quotas:
    """The caps on connections, seats and downloads."""

    def __init__(self, config: Config) -> None:
        self.sockets = _AddressCounter()
        self.clients = _AddressCounter()
        self.configure(config)

    def configure(self, config: Config) -> None:
        """Those who are over a new cap stay, and the counts by the minute start anew."""
        self._config = config
        self._proxies = [ip_network(proxy, strict=False) for proxy in config.trusted_proxies]
        self._per_address = config.connections_per_address or CONNECTIONS_PER_ADDRESS
        # A browser lets go of its spare sockets in seconds, so not all need have theirs at once.
        arriving = min(config.max_connections, self._per_address)
        self._most_sockets = max(2 * config.max_connections, SOCKETS_PER_BROWSER * arriving)
        per_minute = config.downloads_per_minute or DOWNLOADS_PER_MINUTE
        self._downloads = TokenBuckets(per_minute, per_minute)
        per_minute = max(ARRIVALS_PER_MINUTE, 2 * self._per_address)
        self._arrivals = TokenBuckets(per_minute, per_minute)

    def client_address(self, peer: Address, forwarded_for: str) -> Address:
        """The nearest address that is not one of our proxies. Anyone can forge those beyond it."""
        hops = forwarded_for.split(",")
        while hops and self._is_proxy(peer):
            try:
                peer = parse_address(hops.pop().strip())
            except ValueError:
                break
        return peer

    def admit_socket(self, socket: Hashable, peer: Address) -> bool:
        """Whether to hear a socket out. There is room for clients' downloads, and to say no."""
        count = self.sockets.add(socket, peer)
        if len(self.sockets) > self._most_sockets + SPARE_SOCKETS:
            return False
        uncapped = self._is_proxy(peer) or self._exempt(peer)
        return uncapped or count <= SOCKETS_PER_BROWSER * self._per_address + SPARE_SOCKETS

    def admit_arrival(self, address: Address) -> bool:
        """Everybody in a room is told of each arrival, so coming and going is a way to flood it."""
        return self._exempt(address) or self._arrivals[address_group(address)].spend()

    def admit_client(self, client: Hashable, address: Address) -> RefusalError | None:
        """Count a game connection, and give the reason if it is one too many."""
        count = self.clients.add(client, address)
        if count > self._per_address and not self._exempt(address):
            message = f"your address already has {self._per_address} connections to this server"
            return RefusalError("too_many_connections", message)
        if len(self.clients) > self._config.max_connections:
            return RefusalError("server_full", "the server is full; try again later")
        return None

    def check_seats(self, address: Address, seated: Iterable[Address]) -> None:
        """A held seat has no connection, so seats are counted too. Raises RefusalError."""
        if self._exempt(address):
            return
        group = ip_network(address_group(address))
        if sum(other in group for other in seated) >= self._per_address:
            raise RefusalError(
                "too_many_connections",
                f"your address already has {counted(self._per_address, 'seat')} on this server; "
                "one whose connection broke is held for a short while",
            )

    def admit_download(self, address: Address) -> bool:
        exempt = address.is_loopback and self._config.downloads_per_minute is None
        return exempt or self._downloads[address_group(address)].spend()

    def _exempt(self, address: Address) -> bool:
        return address.is_loopback and self._config.connections_per_address is None

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)
