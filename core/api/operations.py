"""Names for the API's operations."""

import re

from drf_spectacular.openapi import AutoSchema


class NamedByRoute(AutoSchema):
    """drf-spectacular drops a path's parameters, which gives a list and one of its items the same name."""

    def get_operation_id(self) -> str:
        return "_".join([self.method.lower(), *re.findall(r"[a-z0-9]+", self.path.removeprefix("/api/"))])
