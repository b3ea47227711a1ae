import subprocess
import sys
from pathlib import Path


def test_the_stub_describes_the_compiled_module():
    stubtest = [sys.executable, "-m", "mypy.stubtest", "--mypy-config-file", "mypy.ini"]
    subprocess.run([*stubtest, "unriddle._native"], cwd=Path(__file__).parents[3], check=True)
