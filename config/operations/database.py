"""The database in use: its name for an operator, and PostgreSQL's JIT.

With young tables' rough statistics, the JIT would compile the lookup of the user on every request. It cannot be turned
off in the connection's `options`, which PgBouncer refuses.
"""

from typing import Any

from django.db import connection as default_connection


def database_name() -> str:
    """From the open connection, since libpq fills in what the address leaves out. It never holds the password."""
    if default_connection.vendor == "sqlite":
        return f"the SQLite database {default_connection.settings_dict['NAME']}"
    default_connection.ensure_connection()
    server = default_connection.connection.info
    return f"the PostgreSQL database {server.dbname} on {server.host} port {server.port}"


def turn_jit_off(connection: Any, **_: Any) -> None:
    if connection.vendor == "postgresql":
        connection.connection.execute("SET jit = off")


def keep_jit_off() -> None:
    """A pooler opens sessions of its own, which `turn_jit_off` never sees. They start with the role's defaults."""
    if default_connection.vendor == "postgresql":
        with default_connection.cursor() as cursor:
            cursor.execute("SELECT quote_ident(current_database()), reset_val FROM pg_settings WHERE name = 'jit'")
            name, default = cursor.fetchone()
            if default == "on":
                cursor.execute(f"ALTER ROLE SESSION_USER IN DATABASE {name} SET jit = off")
