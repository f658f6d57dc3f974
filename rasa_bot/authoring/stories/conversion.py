"""From Rasa's files to a role-play."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from components.detail_values.kinds import KINDS
from components.learner_language.words import CORPUS_LEVELS
from components.roleplay_script.roleplay import PLACEHOLDER, Answer, RolePlay
from rasa_bot.authoring.file_format import FOCUSES
from rasa_bot.authoring.problems import suggestion
from rasa_bot.authoring.reader import Document
from rasa_bot.authoring.stories.bot import Bot
from rasa_bot.authoring.stories.domain import ROLEPLAY_KEYS, Domain
from rasa_bot.authoring.stories.graph import Graph
from rasa_bot.authoring.stories.nlu import Nlu
from rasa_bot.authoring.stories.paths import all_paths
from rasa_bot.authoring.stories.source import Entries, Notes, entries, is_true, items, refusal, text
from rasa_bot.authoring.stories.steps import Steps, with_names
from rasa_bot.authoring.stories.support import refuse_what_cannot_be_played
from rasa_bot.authoring.stories.values import Values
from rasa_bot.authoring.stories.ways import ANYTHING_ELSE

_DOMAIN_KEYS = ("intents", "entities", "slots", "responses", "actions", "forms", "e2e_actions", "session_config")
_FILE_KEYS = ("version", "stories", "rules", "nlu", *_DOMAIN_KEYS, "config")


def converted(files: Sequence[tuple[Entries, bool]], name: str, notes: Notes) -> Document | None:
    """Each file comes with whether its rules count. None if the notes say why it cannot be played."""
    graph = _graph(files, notes)
    variations = [variation for own in reversed(graph.domain.responses.values()) for variation in own]
    about = {key: own.metadata[key] for own in variations for key in ROLEPLAY_KEYS if key in own.metadata}
    kinds = {str(n): _one_of(kind, KINDS) for n, kind in entries(about.get("details"), "`details`").items()}
    bot = Bot(graph, Values(graph, kinds))
    refuse_what_cannot_be_played(bot)
    if not notes.playable:
        return None
    steps = Steps(bot, all_paths(bot))
    if not notes.playable:
        return None
    roleplay = steps.roleplay(name)
    _warn_of_the_unreached(bot)
    roleplay = _described(_with_values(roleplay, bot, steps.lines), about)
    names = {str(slot): text(own, "a name") for slot, own in entries(about.get("names"), "`names`").items()}
    lines = {with_names(line, names): number for line, number in steps.lines.items()}
    first = lines[with_names(roleplay.steps[0].say, names)]  # For what the tutor adds, and for a choice's values.
    return Document(_renamed(roleplay, names), defaultdict(lambda: first, lines), steps.answer_lines)


def _graph(files: Sequence[tuple[Entries, bool]], notes: Notes) -> Graph:
    graph = Graph(Domain(), Nlu(), notes)
    for file, with_rules in files:
        for key in file.keys() - set(_FILE_KEYS):
            notes.warn(key.line, f"`{key}` is not one of Rasa's keys, and is left out. {suggestion(key, _FILE_KEYS)}")
        graph.domain.add(file)
        graph.nlu.add(file)
        rules = [rule for rule in items(file.get("rules"), "`rules`") if with_rules and not _is_fallback(rule, notes)]
        graph.add(items(file.get("stories"), "`stories`"), rules)
    graph.close()
    return graph


def _is_fallback(rule: Any, notes: Notes) -> bool:
    steps = items(entries(rule, "a rule").get("steps"), "`steps`")
    if steps and entries(steps[0], "a rule's step").get("intent") == ANYTHING_ELSE:
        reason = "the tutor has its own replies to what it does not understand"
        if not is_true(rule.get("conversation_start")):  # No first turn is misunderstood, as the tutor speaks first.
            notes.warn(rule.line, f"the rule `{text(rule.get('rule'), '`rule`')}` is left out: {reason}.")
        return True
    return False


def _one_of(node: Any, known: Sequence[str]) -> str:
    given = text(node, "this")
    if found := next((name for name in known if name.lower() == given.lower()), None):
        return found
    raise refusal(getattr(node, "line", 1), f"`{given}` is not known here. {suggestion(given, known)}")


def _warn_of_the_unreached(bot: Bot) -> None:
    reached = {node.story for node in bot.reached}
    for story in {node.story for node in bot.graph.nodes} - reached:
        bot.notes.warn(story.line, f"{story} is never played, because no talk leads to its first step.")


def _with_values(roleplay: RolePlay, bot: Bot, lines: dict[str, int]) -> RolePlay:
    answers = [*(answer for step in roleplay.steps for answer in step.answers), *roleplay.anytime]
    said = [*(line for step in roleplay.steps for line in (step.say, step.hint)), *(own.reply for own in answers)]
    used = {
        name: lines.get(line, 1)
        for line in (*said, *(example for answer in answers for example in answer.examples))
        for name in PLACEHOLDER.findall(line)
    }
    for name in (name for name in used if not bot.values.is_known(name)):
        raise refusal(used[name], f"there is no slot or marked entity `{name}`. Add it under `slots:`.")
    choices, details = bot.values.sorted_out(used, {slot for slot, by_value in bot.kept.items() if by_value})
    for name in (name for name, values in choices.items() if not values):
        raise refusal(used[name], f"`{name}` has no values that can be said. Mark some in the examples.")
    for name in (name for name in choices if name in bot.values.slots and bot.values.kind(name)):
        bot.notes.warn(used[name], f"the stories branch on `{name}`, so only the values that they list are understood.")
    return replace(roleplay, choices=choices, details=details)


def _described(roleplay: RolePlay, about: dict[str, Any]) -> RolePlay:
    title = roleplay.name.replace("_", " ").replace("-", " ")
    return replace(
        roleplay,
        title=text(about.get("title"), "`title`") or title[:1].upper() + title[1:],
        level=_one_of(about["level"], list(CORPUS_LEVELS)) if "level" in about else roleplay.level,
        setting=text(about.get("setting"), "`setting`"),
        focus=tuple(_one_of(item, FOCUSES) for item in items(about.get("focus"), "`focus`")),
        words={str(word): text(own, "a meaning") for word, own in entries(about.get("words"), "`words`").items()},
    )


def _renamed(roleplay: RolePlay, names: dict[str, str]) -> RolePlay:
    """A choice may have a name that a Rasa slot cannot."""

    def answers(own: tuple[Answer, ...]) -> tuple[Answer, ...]:
        return tuple(
            replace(a, examples=tuple(with_names(e, names) for e in a.examples), reply=with_names(a.reply, names))
            for a in own
        )

    return replace(
        roleplay,
        steps=tuple(
            replace(s, say=with_names(s.say, names), hint=with_names(s.hint, names), answers=answers(s.answers))
            for s in roleplay.steps
        ),
        anytime=answers(roleplay.anytime),
        choices={names.get(name, name): values for name, values in roleplay.choices.items()},
        details={names.get(name, name): kind for name, kind in roleplay.details.items()},
    )
