"""Making PNG files, and naming files after what they hold."""

import hashlib
import io

from PIL import Image


def png_of(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "PNG")
    return buffer.getvalue()


def fingerprint(content: bytes) -> str:
    """For a file's name, so that it never takes the place of a different file."""
    return hashlib.sha256(content).hexdigest()[:12]
