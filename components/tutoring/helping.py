"""Turns that are about the lesson, not in it: asking for help or for time, or taking something back."""

from typing import cast

from msgspec.structs import replace

from components.roleplay_script.roleplay import RolePlay
from components.turn_understanding.understanding import Understanding
from components.tutoring import feedback, script
from components.tutoring.lesson import Leaving, Lesson, Result, TutorTurn
from components.tutoring.replies import Replies
from components.tutoring.wording import joined, wording

SAYING_AGAIN = ("repeat", "slower", "faster")


def said_again(kind: str, lesson: Lesson, line: str) -> Result:
    if kind == "repeat":
        return lesson, TutorTurn("help", line, kind)
    agreed = wording().line("slower", lesson.turn)
    if kind == "slower":
        lesson = replace(lesson, slow=not lesson.fast, fast=False)
    else:
        lesson = replace(lesson, slow=False, fast=not lesson.slow)
    return lesson, TutorTurn("help", joined(agreed, line), kind)


def explained(word: str, replies: Replies, question: str) -> Result:
    if not word:
        return replies.lesson, TutorTurn("help", joined(replies.line("meaning_unknown"), question), "meaning")
    line = replies.line("meaning", word=word, meaning=replies.roleplay.words[word])
    return replies.lesson, TutorTurn("help", joined(line, question), "meaning", word_needed=word)


def helped(understood: Understanding, replies: Replies, begun: str, leaving: Leaving | None) -> Result:
    """`begun` is what the learner has said of their sentence, and `leaving` what they were asked to confirm."""
    lesson, kind, word = replies.lesson, understood.kind or "stuck", understood.about
    if kind in SAYING_AGAIN:
        return said_again(kind, lesson, lesson.last_said or replies.question)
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
        case "why" if last := lesson.explainable:
            return lesson, TutorTurn("help", joined(feedback.explanation(last), replies.question), "why")
        case "why":
            return replies.to(Understanding("aside"), is_question=True)
        case "misheard" if lesson.pending:
            return replies.to(Understanding("refusal", kind="denial"))
        case "misheard":
            return taken_back(lesson, replies.roleplay)
        case "stop" | "restart" | "switch":
            return replies.asks_before(cast(Leaving, kind))
        case "stay":
            return lesson, TutorTurn("help", joined(replies.line("staying"), replies.question), "stay")
        case "leave" if leaving == "restart":
            return _started_again(lesson, replies.roleplay)
        case "leave" if leaving in ("stop", "switch"):
            left = replace(lesson, done=True, left=leaving, pending=None)
            return left, TutorTurn("help", replies.line("revised"), leaving)
    return replies.missed(TutorTurn("help", joined(replies.question, replies.example()), "example"), example=False)


def _started_again(lesson: Lesson, roleplay: RolePlay) -> Result:
    """The answers go. The errors stay, for the review."""
    blank = replace(
        lesson, choices={}, early=(), skipped=(), revisable=None, pending=None, goals_met=(), misses=0, checked=False
    )
    lesson, line = script.arrive(blank, roleplay, 0)
    return lesson, TutorTurn("help", joined(wording().line("restarted", lesson.turn), line), "restart")


def taken_back(lesson: Lesson, roleplay: RolePlay) -> Result:
    """The lesson goes back to where it stood before the last turn, and only the pace of the voice stays."""
    undo, sorry = lesson.undo, wording().line("misheard", lesson.turn)
    if undo:
        lesson = replace(undo.lesson, turn=lesson.turn, slow=lesson.slow, fast=lesson.fast)
    ask = lesson.prompted.line if lesson.prompted else lesson.follow_up or Replies(lesson, roleplay).question
    return lesson, TutorTurn("help", joined(sorry, ask), "misheard", undoes=undo.turns if undo else ())
