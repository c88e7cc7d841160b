"""Who a connection is from, and how much one address may take."""

import hmac
from collections import Counter
from collections.abc import Hashable
from hashlib import sha256
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from tuxarena.host.config import Config
from tuxarena.host.limits import Allowances
from tuxarena.host.refusals import RefusalError

CONNECTIONS_PER_ADDRESS = 16
DOWNLOADS_PER_MINUTE = 120
SPARE_SOCKETS = 16
SUBSCRIBER_PREFIX_BITS = 64

Address = IPv4Address | IPv6Address


def parse_address(text: str) -> Address:
    """Raises ValueError."""
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def household(address: Address) -> str:
    """What counts as one address. With IPv6, a subscriber is given a whole network."""
    if isinstance(address, IPv4Address) or address.is_loopback:
        return str(address)
    return str(ip_network((address, SUBSCRIBER_PREFIX_BITS), strict=False))


def same_secret(given: str, secret: str) -> bool:
    """Compare in a time that tells nothing of the secret, not even its length."""
    first, second = (sha256(text.encode(errors="replace")).digest() for text in (given, secret))
    return hmac.compare_digest(first, second)


class Lockout:
    """Checks secrets, and stops checking for an address that keeps getting them wrong."""

    def __init__(self, tries: int, per_minute: float) -> None:
        self._guesses = Allowances(tries, per_minute)

    def accepts(self, address: Address, given: str, secret: str) -> bool:
        guesses = self._guesses[household(address)]
        if guesses.used_up:
            raise RefusalError("locked_out", "too many wrong guesses; wait a minute")
        right = same_secret(given, secret)
        if not right:
            guesses.spend()
        return right


class _Tally:
    """Counts things in all and by address."""

    def __init__(self) -> None:
        self._households: dict[Hashable, str] = {}
        self._counts: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._households)

    def add(self, thing: Hashable, address: Address) -> int:
        """Gives the number that its address now has."""
        home = self._households[thing] = household(address)
        self._counts[home] += 1
        return self._counts[home]

    def discard(self, thing: Hashable) -> None:
        if (home := self._households.pop(thing, None)) is not None:
            self._counts[home] -= 1
            if not self._counts[home]:
                del self._counts[home]


class Gate:
    """The caps on connections and downloads."""

    def __init__(self, config: Config) -> None:
        self._config = config
        self._proxies = [ip_network(proxy, strict=False) for proxy in config.trusted_proxies]
        self._per_address = config.connections_per_address or CONNECTIONS_PER_ADDRESS
        per_minute = config.downloads_per_minute or DOWNLOADS_PER_MINUTE
        self._downloads = Allowances(per_minute, per_minute)
        self.sockets = _Tally()
        self.clients = _Tally()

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
        """Whether to hear a socket out. There is room for each client's download, and to say no."""
        count = self.sockets.add(socket, peer)
        if len(self.sockets) > 2 * self._config.max_connections + SPARE_SOCKETS:
            return False
        uncapped = self._is_proxy(peer) or self._exempt(peer)
        return uncapped or count <= 2 * self._per_address + SPARE_SOCKETS

    def admit_client(self, client: Hashable, address: Address) -> RefusalError | None:
        """Count a game connection, and give the reason if it is one too many."""
        count = self.clients.add(client, address)
        if count > self._per_address and not self._exempt(address):
            message = f"your address already has {self._per_address} connections to this server"
            return RefusalError("too_many_connections", message)
        if len(self.clients) > self._config.max_connections:
            return RefusalError("server_full", "the server is full; try again later")
        return None

    def admit_download(self, address: Address) -> bool:
        exempt = address.is_loopback and self._config.downloads_per_minute is None
        return exempt or self._downloads[household(address)].spend()

    def _exempt(self, address: Address) -> bool:
        return address.is_loopback and self._config.connections_per_address is None

    def _is_proxy(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)
