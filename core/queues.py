"""Whether a queue of background tasks has work, and whether a long task should make room for it."""

import threading

from django.db import Error, connection
from django_tasks_db.models import DBTaskResult

# Set in a worker that has been told to stop.
stopping = threading.Event()


def has_ready_tasks(queue: str) -> bool:
    """It only reads. To claim a task takes SQLite's write lock, which a worker of low priority is slow to let go."""
    try:
        return DBTaskResult.objects.ready().filter(queue_name=queue).exists()
    except Error:  # the health check and the timekeeper report an outage
        connection.close()
        return False


def must_give_way(queue: str) -> bool:
    return stopping.is_set() or has_ready_tasks(queue)
