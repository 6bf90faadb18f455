"""What each of `serve`'s web workers runs."""

from config import wsgi
from config.gateway import as_asgi
from config.operations.child import stop_with_parent

stop_with_parent()
application = as_asgi(wsgi.application)
