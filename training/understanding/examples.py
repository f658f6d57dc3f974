"""Labelled turns for the understanding model: those that were written, and what can safely be made from them."""

import gzip
import json
import random
import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from components.learner_language.inflection import inflect
from components.learner_language.numbers import spoken
from components.roleplay_script.roleplay import PLACEHOLDER, openings
from components.turn_understanding.mentions import core
from components.turn_understanding.question import Question
from components.turn_understanding.similarity import likeness_to_each
from training.corpora.turns import WantedValue, WrittenStep, WrittenTurn

ANYWHERE = "Anywhere"
"""The setting of turns that could be said at any step."""
DEV_ONE_IN = 12
NO_ANSWER = ("unlisted", "refusal", "aside", "revision", "unrelated")
YES = ("Yes.", "Yes, I do.", "Yes, I am.", "Of course.", "Sure.", "Yes, that's right.", "I think so.", "Yes, please.")
NO = (
    "No.",
    "No, I don't.",
    "No, I'm not.",
    "Not really.",
    "Not at all.",
    "No, sorry.",
    "I don't think so.",
    "No, thanks.",
)
UNDECIDED = ("I'm not sure.", "Maybe.", "It depends.", "So-so.")
CIRCA_LABELS: dict[str, tuple[str, ...]] = {
    "Yes": YES,
    "Probably yes / sometimes yes": YES,
    "No": NO,
    "Probably no": NO,
    "In the middle, neither yes nor no": UNDECIDED,
}
GREETINGS = ("Good morning.", "Good afternoon.", "Good evening.", "Hello.", "Hi!", "Hi, how are you?")
SHORT_YES = ("Uh-huh.", "uh huh", "Mm-hmm.", "mhm", "mm hm", "Yep.", "yeah", "Yup", "OK.", "sure", "yes", "Oh, yes.")
SHORT_NO = ("Uh-uh.", "Nope.", "nah", "no", "No, no.", "Oh, no.", "no way", "um, no", "Nuh-uh.")
REPAIR_CUES = ("no", "no,", "uh no", "no, sorry,", "I mean", "no wait", "sorry", "or rather", "um, no, actually")


@dataclass(frozen=True)
class Example:
    question: Question
    said: str
    labels: tuple[int | str, ...]
    """The answers' numbers or the labels, of which any one is right."""
    values: tuple[WantedValue, ...] | None = ()
    """None if they are not known."""
    kind: str = ""


def is_dev(key: str) -> bool:
    return zlib.crc32(key.encode()) % DEV_ONE_IN == 0


def split(steps: Sequence[WrittenStep], dev: bool) -> list[WrittenStep]:
    """By setting, so that the dev turns are in role-plays that training never saw."""
    return [
        replace(step, turns=[turn for turn in step.turns if is_dev(turn.said) == dev])
        if step.setting == ANYWHERE
        else step
        for step in steps
        if step.setting == ANYWHERE or is_dev(step.setting) == dev
    ]


def question_of(step: WrittenStep) -> Question:
    return Question(step.say, tuple(step.answers), step.choices)


def _counted(name: str) -> tuple[str, int | None]:
    """Half of the names of things that can be counted get a number."""
    plural = inflect(core(name)[-1], "NNS") if name.startswith(("a ", "an ")) and " of " not in name else None
    if not plural or random.random() < 0.5:
        return name, None
    count = random.choice([2, 2, 3, 4, random.randint(5, 40)])
    return " ".join([spoken(str(count)), *core(name)[:-1], plural]), count


def _filled(example: str, step: WrittenStep, most: int = 1) -> tuple[str, tuple[WantedValue, ...]]:
    """With `most` above 1, a placeholder may take several values, and numbers of them."""
    values: list[WantedValue] = []

    def name(found: re.Match[str]) -> str:
        unused = [names for names in step.choices[found[1]] if all(names[0] != other.value for other in values)]
        said = []
        for names in random.sample(unused, min(len(unused), random.randint(1, most))) or step.choices[found[1]][:1]:
            text, count = _counted(random.choice(names)) if most > 1 else (random.choice(names), None)
            values.append(WantedValue(found[1], names[0], count))
            said.append(text)
        return " and ".join(said)

    return PLACEHOLDER.sub(name, example), tuple(values)


def _is_like_an_answer(said: str, step: WrittenStep, limit: float) -> bool:
    examples = [PLACEHOLDER.sub(lambda m: step.choices[m[1]][0][0], text) for texts in step.answers for text in texts]
    return bool(examples) and float(likeness_to_each(said.lower(), examples).max()) > limit


def _as_written(step: WrittenStep, turn: WrittenTurn) -> Iterator[Example]:
    if turn.label == "answer" and turn.answer is not None:
        yield Example(question_of(step), turn.said, (turn.answer,), turn.values, turn.kind or "")
    elif turn.label == "revision" and step.earlier and turn.answer is not None:
        yield Example(question_of(step), turn.said, ("revision",), None, "revision")
        yield Example(question_of(step.earlier), turn.said, (turn.answer,), turn.values, "revised")
    else:
        yield Example(
            question_of(step), turn.said, ("unlisted" if turn.label == "open" else turn.label,), (), turn.label
        )


def moved(general: Sequence[WrittenStep], placed: Sequence[WrittenStep], copies: int) -> list[Example]:
    """Turns that fit anywhere, each put at steps where no answer is like it."""
    return [
        example
        for step in general
        for turn in step.turns
        # A few words cost little, and are most easily taken for an answer.
        for other in random.sample(list(placed), copies * (2 if len(turn.said.split()) <= 3 else 1))
        if not _is_like_an_answer(turn.said, other, 0.55)
        for example in _as_written(other, turn)
    ]


def written(steps: Sequence[WrittenStep], mended_share: float = 0.0) -> list[Example]:
    """`mended_share` of the turns with errors are taken in their good form."""
    examples: list[Example] = []
    placed = [step for step in steps if step.setting != ANYWHERE]
    for step in placed:
        for turn in step.turns:
            mended = turn.fixed if "[" not in turn.said and random.random() < mended_share else None
            examples += _as_written(step, replace(turn, said=mended or turn.said))
    return examples + moved([step for step in steps if step.setting == ANYWHERE], placed, 1)


def _teachers_examples(step: WrittenStep) -> Iterator[Example]:
    """One example as a turn, with the others left to judge it by; and a value by itself, counted, or repaired."""
    number = random.randrange(len(step.answers))
    example = random.choice(step.answers[number])
    rest = tuple(text for text in step.answers[number] if text != example or len(step.answers[number]) == 1)
    question = question_of(step)
    if set(PLACEHOLDER.findall(example)) <= set(PLACEHOLDER.findall(" ".join(rest))) and random.random() < 0.6:
        said, values = _filled(example, step)
        answers = tuple(rest if i == number else texts for i, texts in enumerate(step.answers))
        yield Example(replace(question, answers=answers), said, (number,), values, "example")
    for word, short in (("yes", SHORT_YES), ("no", SHORT_NO)):
        sayers = [i for i, texts in enumerate(step.answers) if word in openings(texts)]
        if len(sayers) == 1 and not question.needs_a_value(sayers[0]) and random.random() < 0.3:
            yield Example(question, random.choice(short), (sayers[0],), (), "example")
    users = [i for i in range(len(step.answers)) if question.choices_of(i)]
    for number in users * (2 if len(users) > 1 else random.random() < 0.3):
        said, values = _filled(random.choice(step.answers[number]), step, most=2)
        yield Example(question, said, (number,), values, "example")
    if len(users) != 1 or not (templates := [t for t in step.answers[users[0]] if t.count("{") == 1]):
        return
    if len(question.choices_of(users[0])) == 1 and len(step.choices[choice := question.choices_of(users[0])[0]]) > 1:
        (wrong, right), template = random.sample(step.choices[choice], 2), random.choice([*templates, f"{{{choice}}}"])
        name, count = _counted(random.choice(right))
        name = random.choice([name, f"{random.choice(wrong)} {random.choice(REPAIR_CUES)} {name}"])
        said = template.replace(f"{{{choice}}}", name)
        yield Example(question, said, (users[0],), (WantedValue(choice, right[0], count),), "example")


def _with_less_on_offer(step: WrittenStep, turn: WrittenTurn) -> Iterator[Example]:
    """Take away the answer or the value that a turn means, and it means none."""
    question = question_of(step)
    if len(turn.values) == 1 and len(step.choices[choice := turn.values[0].choice]) > 2:
        left = tuple(names for names in step.choices[choice] if names[0] != turn.values[0].value)
        if not any(set(core(name)) & set(core(turn.values[0].value)) for names in left for name in names):
            yield Example(
                replace(question, choices=step.choices | {choice: left}), turn.said, NO_ANSWER[:3], (), "less"
            )
    elif not turn.values and len(step.answers) > 2 and turn.kind == "own":
        left_over = replace(step, answers=[texts for i, texts in enumerate(step.answers) if i != turn.answer])
        if not _is_like_an_answer(turn.said, left_over, 0.45):
            yield Example(question_of(left_over), turn.said, NO_ANSWER[:3], (), "less")


def _broken_off(step: WrittenStep, turn: WrittenTurn) -> Iterator[Example]:
    """A turn's first few words, up to an article, if they give nothing away."""
    if (found := re.match(r"(?i)(i|i'd|i'm|can|could)( \w+){1,3}? (a|an|the|my)\b", turn.said)) and "not" not in found[
        0
    ]:
        yield Example(
            question_of(step), found[0] + random.choice(("", "", "...", " uh")), ("unfinished",), (), "broken off"
        )


def _out_of_place(step: WrittenStep, other: WrittenStep) -> Iterator[Example]:
    """An answer to another question. One that could be a yes or a no to this one is left out."""
    if not other.answers:
        return
    said = _filled(random.choice(random.choice(other.answers)), other)[0]
    general = re.match(r"(?i)(yes|no|ok|sure|of course|sorry|thank|that|i('m| am)? (not|don't|can't)|any|either)", said)
    if not general and not _is_like_an_answer(said, step, 0.4):
        yield Example(question_of(step), said, NO_ANSWER, None, "out of place")


def derived(steps: Sequence[WrittenStep]) -> list[Example]:
    examples: list[Example] = []
    listing = [step for step in steps if step.answers]
    for step in listing:
        examples += _teachers_examples(step)
        for turn in step.turns:
            if turn.label == "answer" and random.random() < (0.15 if turn.values else 0.1):
                examples += _with_less_on_offer(step, turn)
            if turn.kind == "own" and turn.values and random.random() < 0.6:
                examples += _broken_off(step, turn)
        if random.random() < 0.7:
            examples += _out_of_place(step, step.earlier or random.choice(listing))
    return examples


def off_topic(steps: Sequence[WrittenStep], count: int) -> list[Example]:
    """Whole sentences from other settings, which answer nothing here; and a yes or no before misheard words."""
    listing = [step for step in steps if step.answers]
    kinds = ("indirect", "open", "unrelated")
    pool = [t.said for s in steps for t in s.turns if (t.kind or t.label) in kinds and len(t.said.split()) > 3]
    pool, examples = [said for said in pool if not openings([said]) & {"yes", "no"}], []
    for step, said in zip(random.choices(listing, k=count), random.choices(pool, k=count), strict=True):
        question, word = question_of(step), random.choice(("yes", "no"))
        sayers = [i for i, texts in enumerate(step.answers) if word in openings(texts)]
        if len(sayers) == 1 and not question.needs_a_value(sayers[0]) and random.random() < 0.15:
            garbled = " ".join("".join(random.sample(own, len(own))) for own in said.lower().split()[:2])
            examples.append(Example(question, f"{word}, {garbled}", (sayers[0],), (), "garbled"))
        elif not _is_like_an_answer(said, step, 0.25) and likeness_to_each(said, [step.say])[0] < 0.2:
            examples.append(Example(question, said, NO_ANSWER, None, "off topic"))
    return examples


def greeted(example: Example) -> Example:
    """An answer that echoes the tutor's own greeting follows from the premise, whatever the learner says."""
    question, greeting = example.question, random.choice(GREETINGS)
    if not question.answers or openings(sum(question.answers, ())) & openings(GREETINGS):
        return example
    answers = (*question.answers, (greeting, *random.sample(GREETINGS, 2)))
    labels = (len(question.answers),) if example.labels == ("greeting",) else example.labels
    return replace(
        example, question=replace(question, say=f"{greeting} {question.say}", answers=answers), labels=labels
    )


def circa(data: Path, dev: bool) -> list[Example]:
    """People's indirect answers to yes/no questions, split by question."""
    examples = []
    with gzip.open(data / "understanding" / "circa.jsonl.gz") as file:
        rows = [row for row in map(json.loads, file) if is_dev(row["question"]) == dev]
    for row in rows:
        meant = CIRCA_LABELS.get(row["label"])
        if meant is None or (dev and row["label"] not in ("Yes", "No")):
            continue
        offered = [YES, NO, *[UNDECIDED] * (meant == UNDECIDED or (not dev and random.random() < 0.06))]
        random.shuffle(offered)
        answers = tuple(tuple(random.sample(texts, 1 + (dev or random.random() < 0.25))) for texts in offered)
        examples.append(
            Example(Question(row["question"], answers), row["answer"], (offered.index(meant),), (), "circa")
        )
    return examples
