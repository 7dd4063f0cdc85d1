"""Other people's programs that tests drive."""

import os
import shutil

import pytest


def needs(*programs):
    """A mark that skips a test where one is missing, but never under CI, where the test then fails."""
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing) and not os.environ.get("CI"), reason=f"needs {' and '.join(missing)}")
