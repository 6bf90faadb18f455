"""The real settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("TURNPOST_")]:
    del os.environ[_name]
os.environ["TURNPOST_DATA"] = tempfile.mkdtemp(prefix="turnpost-tests-")
os.environ["TURNPOST_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["TURNPOST_DATA"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

# The live server starts a thread for each request, and a kept connection would outlive it.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production, so that threads have connections of their own and really contend.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
EMAIL_ENABLED = True
REHEARSAL_CORES = 1
MEDIA_URL = "/media/"
# No test can reach Discord or a push service: `requests` refuses this address, and mocks name their own.
DISCORD_API = "nowhere:"
PUSH_SERVICES = []
