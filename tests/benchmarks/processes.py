"""What a running site's processes use, from /proc. Linux only."""

import os
import re
import time
from collections import defaultdict
from pathlib import Path

from tests.config.conftest import wait_until

MAPPED_FILE = re.compile(r"^\w+-\w+ \S+ (\w+ \S+ [1-9]\d*) .*?^Rss: +(\d+).*?^Anonymous: +(\d+)", re.M | re.S)


def _read(pid, name):
    """Empty if it has just ended, as a task worker does."""
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return ""


def _stats(site):
    return [text.rpartition(")")[2].split() for pid in site.living() if (text := _read(pid, "stat"))]


def cpu_seconds(site):
    """With that of children which have ended."""
    return sum(int(ticks) for fields in _stats(site) for ticks in fields[11:15]) / os.sysconf("SC_CLK_TCK")


def wait_until_idle(site):
    def is_idle():
        before = cpu_seconds(site)
        time.sleep(1)
        return cpu_seconds(site) - before < 0.05 and all(fields[0] == "S" for fields in _stats(site))

    wait_until(is_idle)


def megabytes_of(pid, kind="Pss"):
    return sum(map(int, re.findall(rf"^{kind}: +(\d+)", _read(pid, "smaps_rollup"), re.M))) * 1024 / 1e6


def megabytes(site):
    """PSS as it would be with the machine to itself. The kernel's own sum shares libraries with any other Python."""
    private, files = 0, defaultdict(int)
    for pid in site.living():
        private += megabytes_of(pid, "Pss_Anon")
        for part, resident, copied in MAPPED_FILE.findall(_read(pid, "smaps")):
            files[part] = max(files[part], int(resident) - int(copied))
    return private + sum(files.values()) * 1024 / 1e6
