import os
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session", autouse=True)
def own_cache_and_command(tmp_path_factory):
    os.environ["SLIDESOLVE_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
