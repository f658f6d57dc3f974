"""Finds what the stories need and a tutor cannot do: above all, whatever needs an action server."""

from collections.abc import Iterator

from rasa.shared.core.constants import DEFAULT_ACTION_NAMES

from rasa_bot.authoring.problems import MAX_LISTED, nearest
from rasa_bot.authoring.stories.bot import FALLBACK, RESTART, Bot
from rasa_bot.authoring.stories.graph import DEACTIVATE, Node

_NO_SERVER = "needs an action server, which Uptake does not run"


def refuse_what_cannot_be_played(bot: Bot) -> None:
    seen = set()
    for node in bot.graph.nodes:
        if node.kind in ("action", "check") and (node.kind, node.name) not in seen:
            seen.add((node.kind, node.name))
            problems = _of_action(bot, node) if node.kind == "action" else _of_slot(bot, node.name, node.line)
            for line, message in problems:
                bot.notes.refuse(line, message)
        if len(bot.notes.problems) > MAX_LISTED:
            return
    if "action_validate_slot_mappings" in bot.domain.actions:
        bot.notes.refuse(1, f"`action_validate_slot_mappings` {_NO_SERVER}. Remove it from `actions`.")


def _of_action(bot: Bot, node: Node) -> Iterator[tuple[int, str]]:
    domain, name = bot.domain, node.name
    responses = domain.responses_of("utter_default" if name == FALLBACK else name)
    if form := domain.forms.get(name):
        if f"validate_{name}" in domain.actions:
            yield form.line, f"the form `{name}` is checked by `validate_{name}`, which {_NO_SERVER}."
        for slot in form.slots:
            yield from _of_slot(bot, slot, form.line)
            if asker := next(
                (n for n in (f"action_ask_{name}_{slot}", f"action_ask_{slot}") if n in domain.actions), ""
            ):
                yield form.line, f"the form `{name}` asks for `{slot}` with `{asker}`, which {_NO_SERVER}."
            elif question := domain.question_for(name, slot):
                responses.append(question)
            else:
                yield form.line, f"the form `{name}` cannot ask for `{slot}`. Add a response `utter_ask_{slot}`."
    elif name in DEFAULT_ACTION_NAMES:
        if name not in (RESTART, FALLBACK, DEACTIVATE):
            yield node.line, f"`{name}`, in {node.story}, cannot be played. The tutor has its own help and going back."
        elif name in domain.actions:
            yield node.line, f"the project has its own `{name}`, which {_NO_SERVER}."
    elif not responses and name.startswith("utter_") and name not in domain.actions:
        close = nearest(name, domain.responses)
        fix = f"Did you mean `{close}`?" if close else "Add it under `responses:`."
        yield node.line, f"there is no response `{name}`, which {node.story} uses. {fix}"
    elif not responses:
        yield node.line, f"`{name}`, in {node.story}, {_NO_SERVER}. Use a response, `utter_...`, in its place."
    for response in responses:
        for slot in sorted(bot.reads(response)):
            yield from _of_slot(bot, slot, domain.responses[response][0].line)


def _of_slot(bot: Bot, name: str, line: int) -> Iterator[tuple[int, str]]:
    if name == "requested_slot":
        yield line, "a condition on `requested_slot` cannot be played. Word each `utter_ask_...` for its own slot."
    elif not (slot := bot.values.slots.get(name)):
        close = nearest(name, bot.values.slots)
        fix = f"Did you mean `{close}`?" if close else "Add it under `slots:`, with a mapping."
        yield line, f"there is no slot or marked entity `{name}`. {fix}"
    elif custom := slot.mapped("custom"):
        if custom[0].action or (len(custom) == len(slot.mappings) and not slot.initial):
            setter = f"`{custom[0].action}`" if custom[0].action else "a custom action"
            yield slot.line, f"the slot `{name}` is set by {setter}, which {_NO_SERVER}."
    elif len(slot.mapped("from_text")) == len(slot.mappings) and all(
        name not in form.slots for form in bot.domain.forms.values()
    ):
        yield slot.line, f"the slot `{name}` is filled `from_text`, which can be played only when a form asks for it."
