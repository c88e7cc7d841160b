import pytest

from tuxarena.link import Address, LinkError


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("example.org", "ws://example.org:8390/"),
        (" Example.org:9/den/ \n", "ws://example.org:9/den"),
        ("example.org/den", "ws://example.org:8390/den"),
        ("WS://example.org:9", "ws://example.org:9/"),
        ("http://example.org:9/den", "ws://example.org:9/den"),
        ("wss://example.org/den", "wss://example.org:443/den"),
        ("[::1]:9/Zoë's den", "ws://[::1]:9/Zo%C3%AB%27s%20den"),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, url):
    assert Address.parse(typed).url == url
    assert Address.parse(url) == Address.parse(typed)


@pytest.mark.parametrize(
    "typed",
    ["", ":9", "host:port", "host:0", "host:99999", "::1", "ftp://host", "a b", "a..b", "a\x1b"],
)
def test_what_is_no_address_is_refused_with_the_form_to_use(typed):
    with pytest.raises(LinkError, match="HOST:PORT"):
        Address.parse(typed)
