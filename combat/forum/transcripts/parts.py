"""Cutting a JSON transcript into its steps, sheets and pictures as it arrives, in whatever order its keys come."""

import codecs
from collections.abc import Iterator
from typing import IO, Any

import ijson
import msgspec
from django.utils.encoding import force_str

from characters import portraits
from combat.forum.transcripts.refusals import FileRefusal, Room, reading
from combat.forum.transcripts.schemas import Head
from combat.forum.transcripts.shelf import Shelves
from core.limits import MEGABYTE
from core.storage_budget import ROW_BYTES
from rules.formats import FORMAT
from rules.problems import Refusal

Token = tuple[str, Any]

# For one step or sheet, or all else between two of them.
PART_MEGABYTES = 4
# For a picture in base64, which is a third longer.
PICTURE_MEGABYTES = portraits.MEGABYTES * 3 // 2
NO_TRANSCRIPT = "This file is JSON, but not a Turnpost transcript. Export one from an encounter's Share page."


class JsonStream:
    """Each method is given the token that its value starts with.

    The values are not built by ijson, which spends the square of a file's depth on naming their paths.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.length = 0
        self.is_blank, self.has_ended = True, False
        self.begin_part()
        self.tokens: Iterator[Token] = ijson.basic_parse(self, use_float=True)
        self.next = self.tokens.__next__

    def begin_part(self, megabytes: int = PART_MEGABYTES) -> None:
        self.part_began, self.megabytes = self.length, megabytes

    def read(self, size: int) -> bytes:
        """For ijson."""
        if self.length - self.part_began > self.megabytes * MEGABYTE:
            raise Refusal(f"It has a part of more than {self.megabytes} MB.")
        piece = self.file.read(size)
        if not self.length:
            piece = piece.removeprefix(codecs.BOM_UTF8)
        self.length += len(piece)
        self.is_blank, self.has_ended = self.is_blank and not piece.strip(), not piece
        return piece

    def why_unreadable(self, error: Exception) -> str:
        if self.is_blank:
            return "Choose a transcript that was exported as JSON."
        # The second line of the parser's message is the text around the mistake.
        around = force_str(error.args[0], errors="replace").partition("\n")[2].partition("\n")[0].strip()
        cause = "It stops before its end." if self.has_ended else f"It has a mistake near “{around}”."
        advice = "Export the transcript as JSON, and send that file as it is."
        return f"This is not a whole JSON transcript in UTF-8. {cause} {advice}"

    def fields(self, first: Token) -> Iterator[tuple[str, Token]]:
        if first[0] != "start_map":
            raise Refusal("It must be a set of named fields.")
        return ((name, self.next()) for _, name in iter(self.next, ("end_map", None)))

    def entries(self, first: Token) -> Iterator[Token]:
        if first[0] != "start_array":
            raise Refusal("It must hold a list.")
        return iter(self.next, ("end_array", None))

    def value(self, first: Token) -> Any:
        kind, value = first
        if kind == "start_map":
            return {name: self.value(token) for name, token in self.fields(first)}
        if kind == "start_array":
            return [self.value(token) for token in self.entries(first)]
        return value

    def part(self, first: Token) -> bytes:
        data = msgspec.json.encode(self.value(first))
        self.begin_part(self.megabytes)
        return data


class Splitter:
    """Each part takes the least room that a row can, so that a file of far too many stops early."""

    def __init__(self, file: IO[bytes], shelves: Shelves, room: Room) -> None:
        self.stream, self.shelves, self.room = JsonStream(file), shelves, room
        self.head: dict[str, Any] = {}

    def split(self) -> Head:
        """All else goes on the shelves."""
        with reading("This transcript"):
            try:
                self.read_file()
            except ijson.JSONError as error:
                raise FileRefusal(self.stream.why_unreadable(error)) from error
            if self.head.get("turnpost") != "transcript":
                raise FileRefusal(NO_TRANSCRIPT)
            if "posts" not in self.head:
                raise Refusal("It has no list of posts.")
            return msgspec.json.decode(msgspec.json.encode(self.head), type=Head, strict=False)

    def read_file(self) -> None:
        stream = self.stream
        if (first := stream.next())[0] != "start_map":
            raise FileRefusal(NO_TRANSCRIPT)
        for name, token in stream.fields(first):
            if name == "posts":
                self.read_posts(token)
            elif name == "pictures":
                self.read_pictures(token)
            elif name == "secrets" and token[0] == "start_map":
                self.read_secrets(token)
            else:
                self.read_field(name, stream.value(token))
        list(stream.tokens)  # it fails if anything follows

    def read_field(self, name: str, value: Any) -> None:
        if name == "format" and isinstance(value, int) and value > FORMAT:
            raise FileRefusal("This transcript is from a newer Turnpost. Ask this site's operator to upgrade.")
        if name in Head.__struct_fields__:
            self.head[name] = value

    def read_posts(self, first: Token) -> None:
        self.head["posts"] = True
        for number, token in enumerate(self.stream.entries(first), 1):
            with reading(f"Post {number}"):
                self.read_post(token)

    def read_post(self, first: Token) -> None:
        stream, steps, talk = self.stream, 0, False
        for name, token in stream.fields(first):
            if name == "steps":
                for step in stream.entries(token):
                    self.shelves.filed_steps.append(stream.part(step))
                    self.room.take(ROW_BYTES)
                    steps += 1
            elif name == "talk":
                talk = stream.value(token)
            else:
                stream.value(token)
        if not steps:
            raise Refusal("It has no steps.")
        self.shelves.filed_posts.append(msgspec.json.encode({"steps": steps, "talk": talk}))
        self.room.take(ROW_BYTES)

    def read_secrets(self, first: Token) -> None:
        self.head["secrets"] = secrets = {}
        with reading("The part that holds the secrets"):
            for name, token in self.stream.fields(first):
                if name == "sheets":
                    for id, sheet in self.stream.fields(token):
                        self.shelves.filed_sheets[id] = self.stream.part(sheet)
                        self.room.take(ROW_BYTES)
                elif name in ("notes", "opening"):
                    secrets[name] = self.stream.value(token)
                else:
                    self.stream.value(token)

    def read_pictures(self, first: Token) -> None:
        self.stream.begin_part(PICTURE_MEGABYTES)
        with reading("A picture"):
            for name, token in self.stream.fields(first):
                if token[0] != "string":
                    raise Refusal("It must be text in base64.")
                self.shelves.filed_pictures[name] = self.stream.part(token)
                self.room.take(ROW_BYTES)
        self.stream.begin_part()
