"""Who a connection is from."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

SUBSCRIBER_PREFIX_BITS = 64

Address = IPv4Address | IPv6Address


def parse_address(text: str) -> Address:
    """Raises ValueError."""
    address = ip_address(text.partition("%")[0])
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def address_group(address: Address) -> str:
    """What counts as one address. With IPv6, a subscriber is given a whole network."""
    if isinstance(address, IPv4Address) or address.is_loopback:
        return str(address)
    return str(ip_network((address, SUBSCRIBER_PREFIX_BITS), strict=False))
