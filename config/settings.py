"""Django's settings. All that an operator may change comes from the environment: see docs/deployment.md."""

import json
import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import jinja2
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from config.secret import read_or_make_key

DEMO = os.environ.get("TURNPOST_DEMO") == "1"
# Anyone may be the demo's moderator, so it must never touch a real site's database, key, mail or files.
_DEMO_READS = {"TURNPOST_DATA", "TURNPOST_SERVING", "TURNPOST_RATE_LIMITS", "TURNPOST_DEFAULT_RULESET"}
env = {name: value for name, value in os.environ.items() if value and (name in _DEMO_READS or not DEMO)}

DATA_DIR = Path(env.get("TURNPOST_DATA") or platformdirs.user_data_dir("turnpost")).expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
if DEMO:
    DATA_DIR /= "demo"
    DATA_DIR.mkdir(mode=0o700, exist_ok=True)

DEBUG = False
SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = env.get("TURNPOST_SECRET_KEY") or read_or_make_key(SECRET_KEY_FILE)
DEFAULT_RULESET = env.get("TURNPOST_DEFAULT_RULESET", "command-1.4")
RATE_LIMITS = env.get("TURNPOST_RATE_LIMITS", "on").lower() != "off"
# What one account may store. 0 is no limit.
ACCOUNT_MEGABYTES = int(env.get("TURNPOST_ACCOUNT_MEGABYTES", 250 if RATE_LIMITS else 0))
STORAGE_COUNTERS = [
    "characters.storage_use.bytes_of",
    "characters.house_rules.storage_use.bytes_of",
    "combat.storage_use.bytes_of",
    "combat.forum.storage_use.bytes_of",
    "combat.gm.storage_use.bytes_of",
    "combat.search.storage_use.bytes_of",
    "combat.analysis.storage_use.bytes_of",
    "combat.automation.storage_use.bytes_of",
    "community.storage_use.bytes_of",
]
STORAGE_BUDGET = "accounts.models.own_budget_of"
# Two at most unless the operator asks for more, since each takes memory.
_cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
REHEARSAL_CORES = int(env.get("TURNPOST_REHEARSAL_CORES", min(_cores, 2)))

# The site's address. `serve` supplies its own loopback address when the operator has given none.
SITE_URL = (env.get("TURNPOST_URL") or os.environ.get("TURNPOST_LOCAL_URL", "http://127.0.0.1:8000")).rstrip("/")
_site = urlsplit(SITE_URL)
if _site.scheme not in ("http", "https") or not _site.hostname or _site.path:
    raise ImproperlyConfigured(f"TURNPOST_URL must look like https://fights.example.org, with no path, not {SITE_URL}")
_tls = _site.scheme == "https"
ALLOWED_HOSTS = [_site.hostname, "127.0.0.1", "localhost", "[::1]"]
CSRF_TRUSTED_ORIGINS = [f"{_site.scheme}://{_site.netloc.lower()}"]
TRUSTED_PROXIES = int(env.get("TURNPOST_PROXIES", 1 if _tls else 0))
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _tls
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _tls else 0
# These ask for includeSubDomains and preload, which would bind other sites, such as the community's forum.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _tls else None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]

INSTALLED_APPS = [
    "config",
    "core",
    "accounts",
    "accounts.drafts",
    "accounts.notices",
    "accounts.signup",
    "rules",
    "characters",
    "characters.house_rules",
    "combat",
    "combat.forum",
    "combat.search",
    "combat.gm",
    "combat.analysis",
    "combat.automation.notices",
    "combat.automation",
    "combat.discord",
    "community",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
]

MIDDLEWARE = [
    "core.middleware.RealAddress",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "core.middleware.ContentSecurityPolicy",
    "core.middleware.Compress",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "core.limits.Limits",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "core.repeated_forms.RepeatedForms",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.LocalTime",
    "core.middleware.KeepProse",
    "core.refusals.RefusalPages",
]
CSRF_FAILURE_VIEW = "core.errors.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024 * 1024  # core.limits holds each view to its own, smaller limit
FILE_UPLOAD_TEMP_DIR = DATA_DIR  # /tmp may be memory, and a transcript is large
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a veteran's book is one form
ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

# The wheel holds templates, static files and the help pages inside this package; a checkout holds them beside it.
_package = Path(__file__).resolve().parent
_assets = _package if (_package / "templates").is_dir() else _package.parent
TEMPLATE_DIR = _assets / "templates"
HELP_DIR = _assets / "docs" / "help"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.describe_site",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [TEMPLATE_DIR],
        "OPTIONS": {"environment": "core.fragments.environment", "undefined": jinja2.StrictUndefined},
    },
]

# `serve` collects static files under hashed names. Anything else (runserver, tests) reads them where they lie.
_collected = "TURNPOST_SERVING" in env
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static" if _collected else None
STATICFILES_DIRS = [_assets / "static"]
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = not _collected
MEDIA_ROOT = DATA_DIR / "media"
STORAGES = {
    "default": {
        "BACKEND": env.get("TURNPOST_STORAGE", "django.core.files.storage.FileSystemStorage"),
        "OPTIONS": json.loads(env.get("TURNPOST_STORAGE_OPTIONS", "{}")),
    },
    "staticfiles": {
        "BACKEND": "core.static_files.StaticStorage"
        if _collected
        else "django.contrib.staticfiles.storage.StaticFilesStorage"
    },
}

_database: dict[str, Any]
if "DATABASE_URL" in env:
    _database = dict(dj_database_url.parse(env["DATABASE_URL"]))
    if _database["ENGINE"] != "django.db.backends.postgresql":
        raise ImproperlyConfigured("DATABASE_URL must be a postgres:// address. Leave it unset to use SQLite.")
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)
    _database["CONN_HEALTH_CHECKS"] = True
else:
    # Django REST framework imports this if it can, and with it PostgreSQL's driver, which takes 9 MB.
    sys.modules.setdefault("django.contrib.postgres", None)  # type: ignore[arg-type]
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "turnpost.sqlite3",
        "OPTIONS": {
            # Taking the write lock at BEGIN makes writers queue, where upgrading a read lock would fail at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Each thread's connection has a page cache of its own, which any other's write empties: keep it small.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA cache_size=-256",
        },
    }
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES = {
    # Shared by all workers, and so a query for each use: this is for login throttling.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "shared_cache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
    # One worker's memory: this is for speed. The {% cache %} tag uses it.
    "template_fragments": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 2_000},
    },
}

TASK_QUEUES = ["default", "rehearsals"]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": TASK_QUEUES}}

EMAIL_HOST = env.get("TURNPOST_EMAIL_HOST", "")
EMAIL_ENABLED = bool(EMAIL_HOST)
EMAIL_BACKEND = f"django.core.mail.backends.{'smtp' if EMAIL_ENABLED else 'dummy'}.EmailBackend"
_mail_security = env.get("TURNPOST_EMAIL_SECURITY", "starttls").lower()
_mail_ports = {"starttls": 587, "tls": 465, "none": 25}
if _mail_security not in _mail_ports:
    raise ImproperlyConfigured(f"TURNPOST_EMAIL_SECURITY must be starttls, tls or none, not {_mail_security}")
EMAIL_USE_TLS = _mail_security == "starttls"
EMAIL_USE_SSL = _mail_security == "tls"
EMAIL_PORT = int(env.get("TURNPOST_EMAIL_PORT", _mail_ports[_mail_security]))
EMAIL_HOST_USER = env.get("TURNPOST_EMAIL_USER", "")
EMAIL_HOST_PASSWORD = env.get("TURNPOST_EMAIL_PASSWORD", "")
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.get("TURNPOST_EMAIL_FROM", f"Turnpost <turnpost@{_site.hostname}>")

AUTHENTICATION_BACKENDS = ["accounts.backend.AccountBackend"]
NOTICE_COUNT_COLUMNS = "accounts.notices.inbox.count_columns"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 3600  # a fight takes weeks
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# The routes whose links let a visitor sign up, each with the check that such a link is still good.
INVITATIONS = {
    "claim_book": "community.claims.links.is_open",
    "site_invitation": "accounts.signup.invitations.is_open",
    "first_moderator": "accounts.first_moderator.is_open",
    "invite": "combat.access.is_open_invite",
}
ACCOUNT_ADAPTER = "accounts.signup.adapter.GatedAdapter"
ACCOUNT_FORMS = {
    "signup": "accounts.signup.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
SOCIALACCOUNT_FORMS = {"signup": "accounts.signup.forms.DiscordSignupForm"}
ACCOUNT_USERNAME_VALIDATORS = "accounts.usernames.VALIDATORS"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"  # accounts.email_addresses sends the confirmation links
# Any number of accounts may claim an address, so that sign-up does not tell who has one. Only one can confirm it.
ACCOUNT_PREVENT_ENUMERATION = "strict"
SOCIALACCOUNT_AUTO_SIGNUP = False  # so that its owner chooses the name, and passes the gate
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# By address and never by account: a limit on an account would let anyone lock its owner out.
# One rate each, since django-allauth keeps a single history for an action and an address.
ACCOUNT_LIMITS = {
    "login": "60/m/ip",
    "login_failed": "10/5m/ip",
    "signup": "60/h/ip",
    "reset_password": "10/h/ip",
    "confirm_email": "1/3m/key",  # for one account at one email address
    "confirm_any_claim": "3/3m/key",  # for all accounts at one email address
}
ACCOUNT_RATE_LIMITS = ACCOUNT_LIMITS if RATE_LIMITS else False
if "TURNPOST_DISCORD_CLIENT_ID" in env:
    INSTALLED_APPS.append("allauth.socialaccount.providers.discord")
    _discord = {"client_id": env["TURNPOST_DISCORD_CLIENT_ID"], "secret": env.get("TURNPOST_DISCORD_SECRET", "")}
    SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": _discord, "provider_class": "accounts.discord.Provider"}}

DISCORD_APPLICATION = env.get("TURNPOST_DISCORD_CLIENT_ID", "")
DISCORD_PUBLIC_KEY = env.get("TURNPOST_DISCORD_PUBLIC_KEY", "").strip()
DISCORD_BOT_TOKEN = env.get("TURNPOST_DISCORD_BOT_TOKEN", "").strip()
DISCORD_API = env.get("TURNPOST_DISCORD_API", "https://discord.com/api/v10").rstrip("/")
# The browsers' own push services. An alert goes to no other address.
PUSH_SERVICES = [
    "https://fcm.googleapis.com",
    "https://updates.push.services.mozilla.com",
    "https://*.push.apple.com",
    "https://*.notify.windows.com",
]

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'self'",
        "img-src 'self' data: https:",  # a picture from another site is drawn only when its reader asks
        "object-src 'none'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
        # Browsers apply form-action to the redirect that follows a form, which is how Discord login starts.
        "form-action 'self'" + (" https://discord.com" if DISCORD_APPLICATION else ""),
    ]
)

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "accounts.authentication.TokenAuthentication",
        "accounts.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["core.api.codec.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["core.api.codec.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "core.api.codec.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "core.api.operations.NamedByRoute",
    "EXCEPTION_HANDLER": "core.api.refusals.answer_exception",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Turnpost API",
    "DESCRIPTION": "Books, encounters and steps: all that the pages do.",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/",
    "POSTPROCESSING_HOOKS": ["core.api.schema.fill_in_structs"],
}

LANGUAGE_CODE = "en"
TIME_ZONE = "UTC"
USE_I18N = False

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
