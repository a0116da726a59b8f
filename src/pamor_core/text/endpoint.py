"""Asks an OpenAI-compatible endpoint for a line of text, which both robots only ever parse as a recipe."""

import os
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec

from pamor_core.errors import PamorError

KEY_VARIABLE = "PAMOR_PLANNER_KEY"
_MAX_ANSWER_BYTES = 200_000
_SHOWN_CHARACTERS = 300


@dataclass(frozen=True)
class ChatEndpoint:
    url: str  # such as http://localhost:11434/v1
    model: str = ""
    timeout: float = 5.0

    def __post_init__(self) -> None:
        if not re.match(r"https?://[^/\s]", self.url):
            raise PamorError(f"The endpoint must be an http or https URL, not {self.url!r}")

    def ask(self, instructions: str, examples: Sequence[tuple[str, str]], text: str) -> str:
        """`examples` are prompts with their recipes. A slow or bad answer is a PamorError."""
        messages = [{"role": "system", "content": instructions}]
        for prompt, recipe in examples:
            messages += [{"role": "user", "content": prompt}, {"role": "assistant", "content": recipe}]
        messages.append({"role": "user", "content": text})
        try:
            choice = msgspec.json.decode(self._post(messages), type=_Completion).choices[0]
        except (msgspec.MsgspecError, IndexError, RecursionError):
            raise PamorError("the answer is not a chat completion") from None
        if choice.finish_reason in ("length", "content_filter"):
            raise PamorError(f"the answer was cut off, with the reason {choice.finish_reason!r}")
        if not (answer := (choice.message.content or "").rpartition("</think>")[2].strip()):
            raise PamorError("the answer is empty")
        fenced = re.search(r"```(?:[a-z]*\n)?(.*?)```", answer, re.DOTALL)
        return (fenced[1] if fenced else answer).strip().strip('`"')

    def _post(self, messages: list[dict[str, str]]) -> bytes:
        import httpx

        url = self.url.rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
        key = os.environ.get(KEY_VARIABLE, "").strip()
        headers, request = (
            {"Authorization": f"Bearer {key}"} if key else {},
            {"model": self.model, "messages": messages},
        )
        deadline, body = time.monotonic() + self.timeout, b""
        try:
            with httpx.stream("POST", url, json=request, headers=headers, timeout=self.timeout) as response:
                for chunk in response.iter_bytes():
                    if time.monotonic() > deadline:  # the client's own time-out restarts with each chunk
                        raise PamorError(f"no answer in {self.timeout:g} s")
                    if len(body := body + chunk) > _MAX_ANSWER_BYTES:
                        raise PamorError(f"the answer is longer than {_MAX_ANSWER_BYTES} bytes")
        except httpx.TimeoutException:
            raise PamorError(f"no answer in {self.timeout:g} s") from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise PamorError(_printable(str(error), key)) from None
        if not response.is_success:
            said = _printable(body.decode(errors="replace"), key)
            raise PamorError(f"HTTP {response.status_code} {response.reason_phrase}: {said}".rstrip(": "))
        return body


class _Message(msgspec.Struct):
    content: str | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Completion(msgspec.Struct):
    choices: list[_Choice]


def _printable(text: str, key: str) -> str:
    """The start of an error, as one line. Some servers repeat the key in it."""
    text = text.replace(key, "[key]") if key else text
    return "".join(filter(str.isprintable, " ".join(text.split())))[:_SHOWN_CHARACTERS]
