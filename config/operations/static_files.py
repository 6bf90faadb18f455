"""Collecting the static files, only when they have changed: compressing them takes longer than all else in a start."""

import hashlib
from pathlib import Path

from django.contrib.staticfiles.finders import get_finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.core.management import call_command


def _digest_of_sources() -> str:
    digest = hashlib.sha256()
    sources = (found for finder in get_finders() for found in finder.list([]))
    for name, storage in sorted(sources, key=lambda found: found[0]):
        with storage.open(name) as file:
            digest.update(name.encode() + hashlib.sha256(file.read()).digest())
    return digest.hexdigest()


def collect_static_files() -> None:
    stamp, digest = Path(staticfiles_storage.path("sources.sha256")), _digest_of_sources()
    if not stamp.exists() or stamp.read_text() != digest:
        stamp.unlink(missing_ok=True)  # a collection that is cut short is no version's
        call_command("collectstatic", interactive=False, verbosity=0)
        stamp.write_text(digest)
