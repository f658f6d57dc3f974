"""Where a lesson stands, and what one turn of it did. Both are stored with every turn."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct, convert
from msgspec.structs import asdict, replace

from components.learner_language.analysis import GrammarError, SelfCorrection
from components.learner_language.faults import ErrorInClause
from components.learner_language.words import CORPUS_LEVELS
from components.roleplay_script.meaning import Meaning
from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Pending, Understanding

Move = Literal["continue", "prompt", "reformulate", "bridge", "help", "retry", "confirm"]
Outcome = Literal["fixed", "told", "noted"]
"""`noted` is an error that was kept for the review."""
Cefr = Literal["A1", "A2", "B1", "B2", "C1", "C2"]
Leaving = Literal["stop", "restart", "switch"]
Frequency = Literal["always", "often", "sometimes", "at-end"]

TURNS_BETWEEN_CORRECTIONS: dict[Frequency, int] = {"always": 0, "often": 1, "sometimes": 3}
SLOWER, FASTER = 0.75, 1.2
MIN_PATIENCE_SECS, MAX_PATIENCE_SECS = 1.0, 30.0


class Settings(Struct, frozen=True):
    level: Cefr | None = None
    """None is the role-play's own."""
    patience_secs: Annotated[float, Meta(ge=MIN_PATIENCE_SECS, le=MAX_PATIENCE_SECS)] = 5.0
    correct: Frequency = "always"
    speed: Annotated[float, Meta(ge=0.5, le=2.0)] = 1.0


class Profile(Struct, frozen=True):
    """What the tutor knows of a learner."""

    name: str | None = None
    settings: Settings = Settings()
    errors: dict[str, int] = {}
    """How many of each type have been brought up."""
    prompts: dict[str, tuple[int, int]] = {}
    """For each kind of prompt, how often it led to a fix, and how often it was tried."""

    def with_settings(self, given: Mapping[str, object]) -> "Profile":
        """None leaves a setting as it is, and the level "AUTO" is each role-play's own."""
        changes = {name: None if value == "AUTO" else value for name, value in given.items() if value is not None}
        return replace(self, settings=convert(asdict(self.settings) | changes, Settings, strict=False))


class Correction(Struct, frozen=True):
    turn: int
    """The learner's turn that held the error."""
    type: str
    said: str
    right: str
    why: str
    outcome: Outcome
    prompt: str | None = None
    number: int | None = None
    """Its place among the errors of that turn's analysis. The first release stored none."""

    @property
    def key(self) -> tuple[int, int | None]:
        return self.turn, self.number


class Prompted(Struct, frozen=True, omit_defaults=True):
    fault: ErrorInClause
    sentence: tuple[str, ...]
    """The whole turn's fluent words, as they were written."""
    error: GrammarError
    """The error, with its places in `sentence`."""
    method: str
    line: str
    understood: Understanding | None = None
    """The faulty turn's, which is replied to after the retry."""
    meaning: Meaning | None = None
    """What the first release stored in place of `understood`."""
    silences: int = 0
    others: tuple[GrammarError, ...] = ()
    """The turn's other errors, sure or not, with their places in `sentence`."""
    noted: tuple[tuple[int, Correction], ...] = ()
    """The turn's sure errors, each with where it starts in `sentence`."""

    @property
    def whole_turn(self) -> ErrorInClause:
        return ErrorInClause(self.fault.turn, self.sentence, self.error, self.others, self.fault.question)

    @property
    def understanding(self) -> Understanding:
        return self.understood or Understanding("answer", self.meaning)


class Undo(Struct, frozen=True):
    """What "That's not what I said" goes back to."""

    lesson: "Lesson"
    turns: tuple[int, ...]
    """Those that it takes back."""


class Lesson(Struct, frozen=True, omit_defaults=True):
    profile: Profile = Profile()
    turn: int = 0
    step: int = 0
    choices: dict[str, str] = {}
    misses: int = 0
    prompted: Prompted | None = None
    revisable: Meaning | None = None
    """The learner's last answer that moved the role-play on."""
    early: tuple[Meaning, ...] = ()
    """Answers that were given before their steps came."""
    skipped: tuple[Meaning, ...] = ()
    """Those of them that were used after the last answer."""
    pending: Pending | None = None
    leaving: Leaving | None = None
    """What the learner has asked for, and has been asked to confirm."""
    left: Literal["stop", "switch"] | None = None
    checked: bool = False
    """The tutor has already asked what they meant, since their last answer."""
    refused: tuple[str, ...] = ()
    """What they have turned down at this step."""
    follow_up: str = ""
    """A reply that stayed at this step, and asked a question of its own."""
    last_said: str = ""
    answers_since_correction: int = 99
    corrections: tuple[Correction, ...] = ()
    """The latest ones, for the summary. The review is made from the records, which have all."""
    self_corrections: tuple[SelfCorrection, ...] = ()
    errors_found: int = 0
    explainable: Correction | None = None
    """The last correction that was brought up, which "Why?" is about."""
    just_told: bool = False
    """The tutor gave its form in the last turn."""
    hinted: bool = False
    """This step's hint has been given."""
    goals_met: tuple[str, ...] = ()
    recalled: int = 0
    """In a practice, the sentences that were right at the first try."""
    undo: Undo | None = None
    slow: bool = False
    fast: bool = False
    done: bool = False

    @property
    def speed(self) -> float:
        """Of the tutor's voice."""
        return self.profile.settings.speed * (SLOWER if self.slow else FASTER if self.fast else 1.0)

    def corpus_level(self, roleplay: RolePlay) -> int:
        return CORPUS_LEVELS[self.profile.settings.level or roleplay.level]


class TutorTurn(Struct, frozen=True, omit_defaults=True):
    move: Move
    say: str
    method: str | None = None
    correction: Correction | None = None
    self_corrections: tuple[SelfCorrection, ...] = ()
    word_needed: str | None = None
    not_understood: bool = False
    withdraws: int | None = None
    """Only the first release wrote this: the turn whose correction is struck from the record."""
    undoes: tuple[int, ...] = ()
    """The turns that no longer count."""
    errors: tuple[Correction, ...] = ()
    """Sure errors that this turn found, or whose outcome it settles. `correction` is the one that it speaks of."""
    recalled: bool | None = None
    """In a practice: whether a first try was right."""
    summary: str | None = None
    understood: Understanding | None = None
    """What the tutor is replying to. After a prompt, that is mostly the faulty turn's meaning."""

    @property
    def before_summary(self) -> str:
        return self.say.removesuffix(self.summary or "")


Result = tuple[Lesson, TutorTurn]
