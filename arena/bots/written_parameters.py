"""Reads a bot's `args` and `env` as people write them: in a league file, or around a BOT."""

import re
import shlex
from collections.abc import Callable, Iterator
from dataclasses import replace

from arena.bots.parameters import NO_PARAMETERS, Parameters
from arena.inputs.errors import quoted
from arena.inputs.values import Value

MAX_LENGTH = 8_000  # With its quotes and the `run` line, this fits Linux's limit for one argument.

_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
_SET_BY_THE_ARENA = re.compile(r"ARENA_\w*|HOME|PATH|TMPDIR|VIRTUAL_ENV")
_SET_BY_SHELLS = re.compile(
    r"_|BASH\w*|E?UID|GROUPS|IFS|LINENO|(OLD)?PWD|OPTIND|PPID|RANDOM|SECONDS|SHELLOPTS|SHLVL"
)
_LOADS_CODE = re.compile(r"(DY)?LD_\w*|GCONV_PATH|PYTHON(HOME|PATH|PLATLIBDIR|USERBASE)")
"""These would add code that is no part of the bot's version, even to a trusted, shipped bot."""
_OPTION_WITH_VALUE = re.compile(r"--?[A-Za-z][\w-]*\s+\S")
_TYPOGRAPHIC = re.compile(r"(?<![^\s=])[\u2013\u2014\u2018\u201c\u201e\u2212]")
_SHELL_WORD = r"""(?:[^\s'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")"""
_LEADING_ASSIGNMENT = re.compile(rf"[^\s='\"/]+={_SHELL_WORD}*\s+(?=\S)")
_LEADING_WORD = re.compile(rf"{_SHELL_WORD}+")
_ENV_EXAMPLE = "Write it like 'env: {DEPTH: 3, STYLE: bold}'."


def read_parameters(args: Value | None, env: Value | None) -> Parameters:
    """The parameters that these two values give. Each value reaches the bot as it is typed."""
    variables: dict[str, str] = {}
    for name, value in _assignments(env) if env else ():
        if _variable_name(name) in variables:
            raise name.error(f"the variable {quoted(name.text())} is given twice", "Remove one.")
        variables[name.text()] = _as_typed(replace(value, label=quoted(name.text())))
    words = tuple(_arguments(args)) if args else ()
    length = sum(len(text) + 1 for text in (*words, *variables, *variables.values()))
    if length > MAX_LENGTH and (given := args or env):
        cause = f"the bot's arguments and variables are over {MAX_LENGTH:,} characters long"
        raise given.error(cause, "Put them in a file in the bot's folder.")
    return Parameters(words, tuple(sorted(variables.items())))


def split_reference(reference: str, is_bot: Callable[[str], bool]) -> tuple[str, Parameters]:
    """The bot in a BOT argument such as `DEPTH=3 mybot --fast`, and the parameters around it.

    A path or name that `is_bot` needs no quotes, even if it holds spaces.
    """
    if is_bot(reference) or len(reference.split()) < 2:
        return reference, NO_PARAMETERS
    if len(reference) > 2 * MAX_LENGTH:
        cause = f"this is over {2 * MAX_LENGTH:,} characters long"
        raise _part("", reference).error(cause, "Put the values in a file in the bot's folder.")
    rest, assignments = reference.strip(), ""
    while not (bot := _longest_bot(rest, is_bot)) and (found := _LEADING_ASSIGNMENT.match(rest)):
        assignments, rest = assignments + found[0], rest[found.end() :]
    if bot:
        rest = rest.removeprefix(bot)
    elif word := _LEADING_WORD.match(rest):
        (bot,), rest = shlex.split(word[0]), rest[word.end() :]
    if not bot or not (is_bot(bot) or assignments or rest.lstrip().startswith("-")):
        return reference, NO_PARAMETERS  # It is more likely a mistyped path with spaces.
    return bot, read_parameters(_part(rest, reference), _part(assignments, reference))


def split_list(text: str, is_bot: Callable[[str], bool]) -> list[str]:
    """The BOT arguments in a list with commas. One with parameters takes the rest of the list."""
    references = []
    while text and not is_bot(text):
        first, *rest = re.split("[,;]", text, maxsplit=1)
        if not is_bot(first.strip()) and re.search(r"=|\S\s+-", first):
            if any(is_bot(later.strip()) for later in re.split("[,;]", text)[1:] if later.strip()):
                raise _part("", text).error(
                    "a comma here could be part of an argument, or could begin another bot",
                    "Give each bot its own --opponent, or put that argument in quotes.",
                )
            break
        references.append(first.strip())
        text = "".join(rest).strip()
    return list(filter(None, [*references, text]))


def _longest_bot(text: str, is_bot: Callable[[str], bool]) -> str:
    starts = [text[: word.end()] for word in re.finditer(r"\S+", text)]
    return next(filter(is_bot, reversed(starts)), "")


def _part(text: str, reference: str) -> Value:
    return replace(Value.option(quoted(reference), text), label="it")


def _arguments(args: Value) -> Iterator[str]:
    if args.is_mapping:
        fix = "Write it like 'args: --depth 3', in quotes if it holds ': '."
        raise args.error(f"{args.label} must be one line or a list", fix)
    if not isinstance(args.content, list):
        yield from _shell_words(args)
        return
    for item in args.content:
        word = _as_typed(replace(item, label=f"an entry of {args.label}"))
        if _OPTION_WITH_VALUE.match(word):
            raise item.error(
                f"{quoted(word)} would reach the bot as one argument",
                "List the option and its value apart, as in 'args: [--depth, 3]', or write one "
                "line, as in 'args: --depth 3'.",
            )
        _refuse_typographic(item, word[:1])
        yield word


def _assignments(env: Value) -> Iterator[tuple[Value, Value]]:
    """The names and values in a mapping, in a list, or on a line such as `DEPTH=3 STYLE=bold`."""
    listed = isinstance(env.content, list)
    for item in env.items(may_be_empty=True):
        if item.is_mapping:
            yield from item.pairs("name", _ENV_EXAMPLE)
            continue
        words = [_as_typed(item)] if listed else _shell_words(item)
        for number, word in enumerate(words, 1):
            name, equals, text = word.partition("=")
            if not (name and equals):
                raise item.error(f"{quoted(word)} is not like NAME=value", _ENV_EXAMPLE)
            if number < len(words) and re.search(rf"{re.escape(word)}(?<=[,;])\s", item.text()):
                fix = "Put only spaces between variables, or put the value in quotes."
                raise item.error(f"the value of {quoted(name)} ends in {quoted(text[-1])}", fix)
            yield replace(item, content=name), replace(item, content=text)


def _variable_name(key: Value) -> str:
    if not _NAME.fullmatch(name := key.text()):
        fix = "Use letters, digits and underscores, and do not start with a digit."
        cause = f"{quoted(name)} cannot be the name of a variable"
        raise key.error(cause, _ENV_EXAMPLE if re.search("[:=]", name) else fix)
    for names, owner in (_SET_BY_THE_ARENA, "the arena"), (_SET_BY_SHELLS, "the shell"):
        if names.fullmatch(name):
            fix = f"Choose another name, such as BOT_{name}."
            raise key.error(f"the variable {quoted(name)} belongs to {owner}", fix)
    if _LOADS_CODE.fullmatch(name):
        fix = "If the bot needs it, set it in the 'run' line of its bot.yaml."
        raise key.error(f"the variable {quoted(name)} changes which code a program loads", fix)
    return name


def _shell_words(line: Value) -> list[str]:
    """The words of a line. Quotes and backslashes work as in a shell, and nothing else does."""
    text = _as_typed(line)
    _refuse_typographic(line, re.sub(r"'[^']*'|\"[^\"]*\"", "_", text))
    try:
        return shlex.split(text)
    except ValueError:
        cause = f"{line.label} has a quote that is not closed, or ends in a backslash"
        raise line.error(cause, "Close the quote, or put a backslash before it.") from None


def _refuse_typographic(value: Value, text: str) -> None:
    """Word processors replace dashes and quotes, and many bots would ignore such an argument."""
    if found := _TYPOGRAPHIC.search(text):
        raise value.error(
            f"a word starts with {quoted(found[0])}, which is not a plain dash or quote",
            "Type it again. If it is meant, put the word in quotes, among others on one line.",
        )


def _as_typed(value: Value) -> str:
    if value.content is None:
        raise value.error(f"{value.label} is empty", "For an empty text write '', and for ~ '~'.")
    if isinstance(value.content, str) and "\0" not in value.content:
        return value.content
    return value.text()  # This raises the error.
