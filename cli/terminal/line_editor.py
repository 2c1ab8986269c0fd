"""The prompt_toolkit line editor. It completes moves, and stops when the match changes."""

import asyncio
from collections import defaultdict
from collections.abc import Iterator

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import ANSI
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.output import ColorDepth

from ...engine.matching import fold
from ...engine.phrases import printable
from .keyboard import POLL_SECONDS, Keyboard, MatchChanged, Question, Quit
from .screen import Screen

_MENU_LINES = 5
_KEYS = KeyBindings()


class _NextWordCompleter(Completer):
    def __init__(self, question: Question) -> None:
        self._question = question

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        begun = document.get_word_before_cursor(WORD=True)
        before = document.text_before_cursor.removesuffix(begun)
        for word, remark in self._question.next_words(fold(before).split()).items():
            if fold(word).startswith(fold(begun)):
                yield Completion(word, -len(begun), display_meta=printable(remark))


@_KEYS.add("tab")
def _complete(event: KeyPressEvent) -> None:
    """Insert the completion and a space if there is only one; otherwise step through the menu."""
    buffer = event.current_buffer
    menu = buffer.complete_state
    document = menu.original_document if menu else buffer.document
    words = list(buffer.completer.get_completions(document, CompleteEvent()))
    if len(words) == 1:
        buffer.apply_completion(words[0])
        buffer.insert_text(" ")
    elif menu:
        buffer.complete_next()
    else:
        buffer.start_completion(select_first=True)


class LineEditor(Keyboard):
    def __init__(self, screen: Screen) -> None:
        super().__init__(screen)
        # Each person has their own history, so the up arrow cannot recall another's secret move.
        self._histories: dict[str, InMemoryHistory] = defaultdict(InMemoryHistory)
        self._drafts: dict[str | None, str] = {}

    def forget_draft(self, person: str) -> None:
        self._drafts.pop(person, None)

    def _read(self, question: Question) -> str:
        advice, person = question.advice, question.person
        prompt = ANSI(self.screen.paint(printable(question.prompt)) + "> ")
        session: PromptSession[str] = PromptSession(
            prompt,
            history=self._histories[person] if person else None,
            completer=_NextWordCompleter(question),
            key_bindings=_KEYS,
            reserve_space_for_menu=_MENU_LINES if question.next_words([]) else 0,
            bottom_toolbar=advice and (lambda: printable(advice(session.default_buffer.text))),
            refresh_interval=POLL_SECONDS if question.ticking else 0,
            color_depth=None if self.screen.coloured else ColorDepth.DEPTH_1_BIT,
        )

        async def watch() -> None:
            try:
                while not question.stale():
                    await asyncio.sleep(POLL_SECONDS)
                failure: Exception = MatchChanged()
            except Exception as error:
                failure = error
            if not session.app.is_done:
                self._drafts[person] = session.default_buffer.text
                session.app.erase_when_done = True
                session.app.exit(exception=failure)

        def begin() -> None:
            session.app.create_background_task(watch())

        try:
            return session.prompt(default=self._drafts.pop(person, ""), pre_run=begin).strip()
        except EOFError:
            raise Quit from None
        except KeyboardInterrupt:
            if session.default_buffer.text:
                return self.read(question)
            raise
