"""What each of `serve`'s web workers runs."""

from concurrent.futures import ThreadPoolExecutor

from config import wsgi  # it loads the apps, so it comes before whatever imports a model
from config.gateway import THREADS, as_asgi
from config.polls import Polls
from core.processes import stop_with_parent

stop_with_parent()
threads = ThreadPoolExecutor(THREADS)
application = Polls(as_asgi(wsgi.application, threads), threads)
