"""What the turn after a prompt is to a project's own bot: a new turn, the first one said again, or a part of it.

The bot's NLU has read each of the two turns alone. Nothing here runs a model.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile

import msgspec
from rasa.shared.core.events import UserUttered

from components.learner_language.analysis import Analysis
from components.learner_language.clauses import has_subject_and_verb
from components.learner_language.inflection import root
from components.learner_language.word_classes import (
    ASIDES,
    FUNCTION_WORDS,
    GRAMMAR_WORDS,
    NEGATIVES,
    PRONOUNS,
    expanded,
    words_of,
)
from components.learner_language.words import plain
from components.parsed_text import Mention, ParsedText
from components.story_resumption import reworded
from components.turn_understanding.understanding import Retry, Understanding
from components.tutoring.lesson import Prompted

CALLING_OFF = words_of("cancel stop quit forget nevermind")
LEAVING = ("stop", "restart", "switch")
FOR_THE_TUTOR = {
    *("", "thank you", "i see", "got it", "right", "all right", "sure", "oops"),
    *("help", "help me", "i need help", "can you help me"),
}
"""With any "yes", "OK" or "please" around them, these answer the prompt, whatever intent the bot gives them."""
SURE_INTENT = 0.9
"""How sure the bot must be of a turn that makes no sense to the tutor."""
_AGREEING = ASIDES - {"no", "hello", "hi"}


def _bare(words: Sequence[str]) -> list[str]:
    """Plain and spelt out, without an opening "Oh no, sorry" or a closing "please"."""
    keys = list(dropwhile(ASIDES.__contains__, map(plain, words)))
    return expanded(list(dropwhile(_AGREEING.__contains__, keys[::-1]))[::-1])


def _content(words: Sequence[str]) -> set[str]:
    return {root(key) for key in _bare(words) if key not in FUNCTION_WORDS | ASIDES}


def _is_negative(words: Sequence[str]) -> bool:
    return bool(NEGATIVES & set(_bare(words)))


def _corrected(message: UserUttered) -> ParsedText:
    """The fluent text, which the entities' places refer to, with every raised error corrected."""
    heard = msgspec.convert(message.parse_data["analysis"], Analysis)
    parsed = ParsedText.of(message.parse_data["text"] or "", message.entities)
    if len(parsed.words) != len(heard.order):  # A recogniser's "word" held a space, or only a symbol.
        own = ParsedText(tuple(word.shown for word in heard.fluent_words))
        parsed = own.with_mentions(parsed, parsed.mentions)
    return parsed.corrected(error for error in heard.fluent_errors if error.raised)


@dataclass
class TurnAfterPrompt:
    first: UserUttered
    prompted: Prompted
    latest: UserUttered
    heard: Analysis
    understood: Understanding

    @property
    def is_new_turn(self) -> bool:
        """It is no try at the error, and is the bot's to answer. The first turn is then dropped."""
        outcome, understood = self._retry.outcome, self.understood
        if outcome not in ("fixed", "rephrased") and self._news & CALLING_OFF:
            return True
        if self._is_for_the_tutor:
            return understood.kind in LEAVING
        if self.is_whole:
            says_more = self._news and (not self._has_first_intent or not self._has_errors)
            return outcome in ("other", "changed") or (outcome in ("same", "wrong") and bool(says_more))
        if outcome != "other" or self._is_a_piece or self._changes_only_values:
            return False
        is_sure = self.latest.intent_name != "nlu_fallback" and self.latest.intent.get("confidence", 0) >= SURE_INTENT
        return understood.act != "unrelated" or is_sure or bool(self.latest.entities)

    @cached_property
    def is_whole(self) -> bool:
        """It can stand in for the first turn."""
        outcome, words, clause = self._retry.outcome, self._now.words, self.prompted.fault.right
        if self._is_for_the_tutor:
            return False
        is_sentence = has_subject_and_verb(_bare(words))
        if is_sentence and _is_negative(words) != _is_negative(clause):
            return True
        if is_sentence and (self._news or outcome == "changed"):
            # A prompt may ask for one clause of a longer turn, whose others still stand.
            others = _content(self._before.words) - _content(clause) - _content(self.prompted.fault.words)
            is_that_clause = outcome == "rephrased" or (outcome != "other" and self._has_first_intent)
            return not (others and others.isdisjoint(_content(words)) and is_that_clause)
        shortest = min(len(_bare(own)) for own in (self._before.words, self.prompted.sentence))
        is_all = len(_bare(words)) >= shortest and _content(words) >= _content(self._before.words)
        # Where the checker has missed the same error this time, only the first turn can be corrected.
        return is_all and (self._has_errors or outcome not in ("same", "wrong"))

    @property
    def changes_meaning(self) -> bool:
        if self.is_whole:
            return _content(self._now.words) != _content(self._before.words)
        return bool(_content(self._merged.words) - self._known)

    def acted_on(self) -> UserUttered | None:
        """The message that the bot gets in place of a retry. None is the retry as it stands."""
        if self.is_whole:
            return reworded(self.latest, self._now.text, self._now.entities) if self._has_errors else None
        merged = self._merged
        valued = {root(merged.keys[at]) for mention in merged.mentions for at in mention.places}
        lost_a_value = len(merged.mentions) < len(self._before.mentions)
        # In "I am sad ... very happy", the intent is the value that changed.
        is_another_request = _content(merged.words) - self._known - valued and not lost_a_value
        source = self.latest if is_another_request and self._retry.outcome != "rephrased" else self.first
        return reworded(source, merged.text, merged.entities)

    @property
    def _retry(self) -> Retry:
        return self.understood.retry or Retry("other")

    @cached_property
    def _before(self) -> ParsedText:
        return _corrected(self.first)

    @cached_property
    def _now(self) -> ParsedText:
        return _corrected(self.latest)

    @property
    def _has_errors(self) -> bool:
        return any(error.raised for error in self.heard.errors)

    @property
    def _has_first_intent(self) -> bool:
        return self.latest.intent_name == self.first.intent_name

    @cached_property
    def _known(self) -> set[str]:
        return {root(key) for key in expanded([*self._before.keys, *map(plain, self.prompted.sentence)])}

    @cached_property
    def _news(self) -> set[str]:
        """The roots that carry meaning and that the first turn lacks."""
        return _content(self._now.words) - self._known

    @cached_property
    def _new_values(self) -> list[Mention]:
        keys = self._now.keys
        return [value for value in self._now.mentions if any(root(keys[at]) in self._news for at in value.places)]

    @property
    def _is_for_the_tutor(self) -> bool:
        asks = self.understood.act in ("help", "thinking") and self._retry.outcome in ("other", "changed")
        return asks or " ".join(key for key in self.heard.fluent_keys if key not in _AGREEING) in FOR_THE_TUTOR

    @property
    def _is_a_piece(self) -> bool:
        """Words of the first turn, or a try at one of its small words."""
        said = _bare(self._now.words)
        return bool(said) and all(root(key) in self._known or key in GRAMMAR_WORDS | PRONOUNS for key in said)

    @property
    def _changes_only_values(self) -> bool:
        kinds = {mention.entity["entity"] for mention in self._before.mentions}
        places = [at for value in self._new_values if value.entity["entity"] in kinds for at in value.places]
        return bool(places) and self._news <= {root(self._now.keys[at]) for at in places} | {"instead", "actually"}

    @cached_property
    def _merged(self) -> ParsedText:
        """The first turn, corrected, with whatever a part of it that was said again has changed."""
        if self._is_for_the_tutor:
            return self._before
        now, retry = self._now, self._retry
        if retry.words and not self._news:  # The learner's own fix, which need not be ours.
            return self._before.with_forms(retry.words)
        merged = self._before.with_values(now, self._new_values)
        if retry.outcome != "other":
            # A failed try at the word that we correct is no change of mind.
            ours = self.prompted.error.correction.split() if retry.outcome == "wrong" else ()
            merged = merged.with_words(now, self._news - {root(key) for key in merged.keys}, kept=ours)
        return merged.with_mentions(now, self._new_values)
