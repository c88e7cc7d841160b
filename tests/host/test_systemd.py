import shutil
import subprocess
import sys

import pytest

from tests.running import ROOT


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_nothing_wrong_with_the_unit(tmp_path):
    unit = tmp_path / "tuxarena.service"
    unit.write_text(
        (ROOT / "examples" / unit.name).read_text().replace("/opt/tuxarena", sys.prefix)
    )
    verified = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, unit.name in verified.stderr) == (0, False), verified.stderr
