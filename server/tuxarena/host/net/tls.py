"""The server's certificate, which can be renewed while it runs."""

import ssl
from pathlib import Path

from tuxarena.errors import TuxarenaError
from tuxarena.host.logs import log
from tuxarena.host.storage.mtimes import Mtimes, mtimes_of
from tuxarena.host.threads import in_thread


class Tls:
    def __init__(self, certificate: str, key: str | None) -> None:
        """Raises a TuxarenaError."""
        self._certificate, self._key = certificate, key
        self._files = [name for name in (certificate, key) if name]
        self._loaded = self._mtimes()
        self._newest = self._load()
        self.context = self._newest
        """For the listener, which keeps it for good. It passes each handshake to the newest."""
        self.context.sni_callback = self._use_newest

    async def refresh(self) -> None:
        """Take up files that have changed. If they are unusable, the old certificate goes on."""
        mtimes = await in_thread(self._mtimes)
        if mtimes == self._loaded:
            return
        self._loaded = mtimes
        try:
            self._newest = await in_thread(self._load)
        except TuxarenaError as error:
            log.error("the old certificate stays in use: %s", error)
        else:
            log.info("now using the new certificate in %s", self._certificate)

    def _use_newest(
        self, handshake: ssl.SSLSocket | ssl.SSLObject, _name: str | None, _context: object
    ) -> None:
        handshake.context = self._newest

    def _mtimes(self) -> Mtimes:
        return mtimes_of(map(Path, self._files))

    def _load(self) -> ssl.SSLContext:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            # An empty passphrase keeps OpenSSL from asking for one at the terminal.
            context.load_cert_chain(self._certificate, self._key, password="")
        except OSError as error:
            unfit = "give a PEM certificate and its unencrypted key"
            reason = unfit if isinstance(error, ssl.SSLError) else error.strerror
            files = " and ".join(self._files)
            raise TuxarenaError(f"cannot use {files} for TLS: {reason}") from error
        return context
