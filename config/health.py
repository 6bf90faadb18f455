"""The health check: whether the site can save a post, and act on it."""

import shutil
import tempfile
from contextlib import suppress

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from config.operations.supervisor import failures_file

LEAST_FREE_MEGABYTES = 32


def _disk_problem() -> str:
    if shutil.disk_usage(settings.DATA_DIR).free < LEAST_FREE_MEGABYTES * 2**20:
        return f"The data folder's disk has less than {LEAST_FREE_MEGABYTES} MB free."
    try:  # free space shows neither a quota nor a disk that has gone read-only
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(bytes(4096))
    except OSError as error:
        return f"The data folder cannot be written to: {error.strerror}."
    return ""


def _process_problem() -> str:
    with suppress(FileNotFoundError):
        return failures_file().read_text()
    return ""


@require_safe
def check_health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    problems = "\n".join(filter(None, [_disk_problem(), _process_problem()]))
    status = 503 if problems else 200
    return HttpResponse(problems or "ok", "text/plain", status, headers={"Cache-Control": "no-store"})
