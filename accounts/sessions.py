"""Django's database sessions, read each time with a prepared query, so that signing out takes effect at once."""

import json
from functools import lru_cache
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models.functions import Now

from core.prepared import Prepared

SESSION = Prepared(
    lambda key: Session.objects.filter(session_key=key, expire_date__gt=Now()).values_list("session_data")
)


@lru_cache(maxsize=1_000)
def _as_json(data: str) -> str:
    """Checking the signature and unpacking cost more than the query does. Each request reads a copy of its own."""
    return json.dumps(SessionStore().decode(data))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        for (data,) in SESSION.rows(key=key) if key.isalnum() else []:
            return dict(json.loads(_as_json(data)))
        self._session_key = None
        return {}
