"""What a page may send over the WebSocket, beside binary messages of 16-bit sound."""

from typing import Annotated

import msgspec


class _Message(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Practise(msgspec.Struct, frozen=True):
    review: str | None = None
    """The id of the talk whose sentences are to be said again. Without one, it is those that are due."""
    sentence: int | None = None
    """Only this one of the review's."""
    known_talks: Annotated[tuple[str, ...], msgspec.Meta(max_length=500)] = ()
    """The talks that were had in this browser. A name is no account, so on a network it shows no others."""


class Start(_Message, frozen=True):
    roleplay: Annotated[str, msgspec.Meta(max_length=255)] = ""
    learner: str | None = None
    settings: dict[str, str | float] = {}
    rate: Annotated[float, msgspec.Meta(ge=8000, le=192_000)] | None = None
    """Of the sound that will be sent; None for a learner who types."""
    push_to_talk: bool = False
    voice: bool = True
    resume: str | None = None
    """The id of a talk to go on with. It is unguessable, and only that talk's page was ever told it."""
    draft: str | None = None
    """The text of a role-play, for the teacher to rehearse."""
    rehearsal: bool = False
    """The teacher rehearses the editor's draft of `roleplay`."""
    practise: Practise | None = None


class Text(_Message, frozen=True):
    text: str
    after: int | None = None
    """The number of the tutor's turn that this answers. At any other it is not taken, so it is safe to send twice."""


class Listen(_Message, frozen=True):
    """The tutor's line has been played."""


class Finished(_Message, frozen=True):
    pass


class Again(_Message, frozen=True):
    slower: bool = False


Message = Start | Text | Listen | Finished | Again
decode = msgspec.json.Decoder(Message).decode
