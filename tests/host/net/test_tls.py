"""Serving over TLS."""

import asyncio
import ssl
import subprocess
from pathlib import Path

import pytest

from tests.host.harness import match_of
from tests.waiting import until
from tuxarena.errors import TuxarenaError


@pytest.fixture
def files(tmp_path):
    return {"certificate": str(tmp_path / "cert.pem"), "key": str(tmp_path / "key.pem")}


async def issue(certificate, key):
    """Write a new certificate, and give the options of a client that trusts it alone."""
    recipe = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    files = ["-addext", "subjectAltName=IP:127.0.0.1", "-out", certificate, "-keyout", key]
    command = ["openssl", *recipe.split(), *files]
    await asyncio.to_thread(subprocess.run, command, check=True, capture_output=True)
    return {"ssl": ssl.create_default_context(cafile=certificate)}


async def test_tls_serves_players_and_gives_its_reasons(host, join, knock, files):
    secure = await issue(**files)
    server = await host(**files)
    assert server.url.startswith("wss://")
    ann = await join(server, options=secure)
    match_of(server).announce("x" * 2**20)
    await ann.notice("xxx")
    await ann.state()
    assert await (await knock(server, room="nowhere", options=secure)).ending() == "no_such_room"
    with pytest.raises(TuxarenaError, match="PEM certificate"):
        await host(certificate=files["key"], key=files["certificate"])


async def test_a_renewed_certificate_is_taken_up_and_a_broken_one_is_not(host, join, files, caplog):
    caplog.set_level("INFO", "tuxarena")
    old = await issue(**files)
    server = await host(**files, timings={"certificate_seconds": 0.02})
    ann = await join(server, options=old)
    await asyncio.to_thread(Path(files["key"]).write_text, "half a key")
    await until(lambda: "the old certificate stays in use" in caplog.text)
    await join(server, options=old)
    new = await issue(**files)
    await until(lambda: "now using the new certificate" in caplog.text)
    await join(server, options=new)
    await ann.state()
