"""Django's database sessions, read with a prepared query. Nothing is cached, so signing out takes effect at once."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from core.prepared import Prepared

SESSION = Prepared(lambda key: Session.objects.filter(session_key=key).values_list("session_data", "expire_date"))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        for data, expires in SESSION.rows(key=key) if key.isalnum() else []:
            if expires > timezone.now():
                return self.decode(data)
        self._session_key = None
        return {}
