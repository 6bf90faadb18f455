"""A connection that answers in this process, so that a request's queries and the database's work can be counted."""

import time

from django.db import connection
from django.test import Client

# SQLite's instructions between two ticks of the count.
TICK = 100


def scans_in(sql, params):
    """The tables that a query reads from end to end, whose cost grows with the site."""
    if not sql.startswith(("SELECT", "UPDATE", "DELETE")) or params is None:
        return []
    with connection.cursor() as cursor:
        plan = cursor.execute(f"EXPLAIN QUERY PLAN {sql}", params).fetchall()
    return [row[-1] for row in plan if row[-1].startswith("SCAN") and "CONSTANT" not in row[-1]]


class Inside:
    """It stands in for `http.client.HTTPConnection`. Unlike a time, a count does not depend on the machine."""

    def close(self):
        pass

    def request(self, method, path, body, headers):
        ticks, queries, headers = [], [], {"Host": "127.0.0.1"} | headers

        def note(execute, sql, params, many, context):
            queries.append((sql, None if many else params))
            return execute(sql, params, many, context)

        connection.ensure_connection()
        connection.connection.set_progress_handler(lambda: ticks.append(1), TICK)
        client, kind = Client(headers={"Cookie": headers.pop("Cookie")}), headers.pop("Content-Type", "")
        with connection.execute_wrapper(note):
            started = time.process_time()
            answer = client.generic(method, path, body or b"", kind, headers=headers)
            content = answer.getvalue()
            answer.costs = ((time.process_time() - started) * 1000, len(queries), len(ticks) * TICK)
        answer.scans = {scan for sql, params in dict(queries).items() for scan in scans_in(sql, params)}
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in answer.cookies.values()]
        answer.status, answer.read, answer.getheader = answer.status_code, lambda: content, answer.get
        answer.getheaders = lambda: cookies
        self.getresponse = lambda: answer
