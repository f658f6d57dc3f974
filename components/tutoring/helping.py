"""Turns that are about the lesson, not in it: asking for help or for time, or taking something back."""

from msgspec.structs import replace

from components.turn_understanding.understanding import Understanding
from components.tutoring import script
from components.tutoring.lesson import Lesson, Result, TutorTurn
from components.tutoring.replies import Replies
from components.tutoring.wording import joined, wording

SAYING_AGAIN = ("repeat", "slower", "faster")


def said_again(kind: str, lesson: Lesson, line: str) -> Result:
    if kind == "repeat":
        return lesson, TutorTurn("help", line, kind)
    agreed = wording().line("slower", lesson.turn)
    return replace(lesson, slow=kind == "slower"), TutorTurn("help", joined(agreed, line), kind)


def explained(word: str, replies: Replies, question: str) -> Result:
    if not word:
        return replies.lesson, TutorTurn("help", joined(replies.line("meaning_unknown"), question), "meaning")
    line = replies.line("meaning", word=word, meaning=replies.roleplay.words[word])
    return replies.lesson, TutorTurn("help", joined(line, question), "meaning", word_needed=word)


def helped(understood: Understanding, replies: Replies, begun: str) -> Result:
    """`begun` is what the learner has said of their sentence."""
    lesson, kind, word = replies.lesson, understood.kind or "stuck", understood.about
    if kind in SAYING_AGAIN:
        own = lesson.pending.line if lesson.pending else lesson.follow_up
        return said_again(kind, lesson, own or lesson.last_said or replies.question)
    match kind:
        case "thinking":
            return lesson, TutorTurn("bridge", replies.line("wait"), "wait")
        case "unfinished":
            line = joined(replies.line("go_on"), replies.example(begun))
            return replies.missed(TutorTurn("bridge", line, "example"), example=False)
        case "meaning":
            return explained(word, replies, replies.question if word else replies.example())
        case "word" | "past" | "participle" | "plural" | "comparative" if word:
            method = "word" if kind == "word" else "form"
            return lesson, TutorTurn("bridge", replies.line(f"{method}_found", word=word), method, word_needed=word)
        case "word" | "past" | "participle" | "plural" | "comparative":
            line = joined(replies.line("word_unknown"), replies.example())
            return replies.missed(TutorTurn("bridge", line, "example"), example=False)
        case "why" if lesson.corrections:
            last = lesson.corrections[-1]
            line = replies.line("explanation" if last.why else "explicit", right=last.right, why=last.why)
            return lesson, TutorTurn("help", joined(line, replies.question), "why")
        case "misheard" if lesson.pending:
            return replies.to(Understanding("refusal", kind="denial"))
        case "misheard":
            return _taken_back(replies)
        case "stop" | "restart" | "switch":
            return lesson, TutorTurn("help", joined(replies.line("leaving"), replies.question), "leaving")
    return replies.missed(TutorTurn("help", joined(replies.question, replies.example()), "example"), example=False)


def _taken_back(replies: Replies) -> Result:
    """Withdraw a correction just given; with none, it was the answer that we misheard, so ask again."""
    lesson, last = replies.lesson, replies.lesson.corrections[-1:]
    withdraws = None
    if last and lesson.answers_since_correction == 0:
        errors = lesson.profile.errors | {last[0].type: lesson.profile.errors[last[0].type] - 1}
        lesson = replace(lesson, corrections=lesson.corrections[:-1], profile=replace(lesson.profile, errors=errors))
        lesson, withdraws = replace(lesson, answers_since_correction=1), last[0].turn
    elif lesson.answered and not lesson.misses:
        choices = {name: value for name, value in lesson.choices.items() if name not in lesson.answered.choices}
        lesson = replace(lesson, step=lesson.answered.step, choices=choices, answered=None, revisable=None)
    ask = script.question(lesson, replies.roleplay)
    move = TutorTurn("help", joined(replies.line("misheard"), ask), "misheard", withdraws=withdraws)
    return replace(lesson, last_said=ask, follow_up=""), move
