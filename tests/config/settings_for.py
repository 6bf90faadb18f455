"""The real settings, as an operator's variables would make them."""

import os
import runpy
from unittest.mock import patch

from config import settings


def settings_for(**variables):
    with patch.dict(os.environ, variables):
        return {name: value for name, value in runpy.run_path(settings.__file__).items() if name.isupper()}
