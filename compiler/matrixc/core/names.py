"""Matching what someone typed to the names that exist."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, count

from matrixc.core.errors import UsageError
from matrixc.core.prose import listed

# Comparing costs the square of the length, and real names differ long before this.
_LETTERS_COMPARED = 40


def name_key(name: str) -> str:
    """Return the form in which names are compared, ignoring case, spacing and underscores."""
    return " ".join(name.replace("_", " ").casefold().split())


def loose_key(name: str) -> str:
    """Return a name's key without the punctuation, spaces and accents that need not be typed."""
    return _letters(name_key(name)) or name_key(name)


def edit_distance(first: str, second: str) -> int:
    """Count the letters that must be added, dropped, changed or swapped to match two words."""
    older: list[int] = []
    above = list(range(len(second) + 1))
    for i, a in enumerate(first):
        row = [i + 1]
        for j, b in enumerate(second):
            cost = min(above[j] + (a != b), above[j + 1] + 1, row[j] + 1)
            if i and j and a == second[j - 1] and b == first[i - 1]:
                cost = min(cost, older[j - 1] + 1)
            row.append(cost)
        older, above = above, row
    return above[-1]


def nearest(word: str, names: Iterable[str]) -> str | None:
    """Return the name of which `word` is most likely a misspelling, if any is close."""
    key = name_key(word)[:_LETTERS_COMPARED]
    allowed = max(1, len(key) // 3)
    best, best_rank = None, (allowed + 1, False)
    for name in names:
        other = name_key(name)[:_LETTERS_COMPARED]
        if abs(len(other) - len(key)) <= allowed:
            rank = (edit_distance(key, other), other[:1] != key[:1])
            if rank < best_rank:
                best, best_rank = name, rank
    return best


def match_name(typed: str, names: Iterable[str], kind: str, *others: Iterable[str]) -> str | None:
    """Return the name that equals `typed`, or else the only one that starts with it.

    Each of `others` is tried in turn after `names`. Last of all, a later word of a name will do:
    `twins` is THE TWINS. Punctuation, spaces and accents need not be typed: `jojo` is JO-JO.
    """
    fitting = next(filter(None, _fits(name_key(typed), [names, *others])), None)
    if fitting and fitting[1:]:
        raise UsageError(
            f"`{typed}` could be more than one {kind}",
            f"type more of the name: {listed(fitting, 'or')}",
        )
    return fitting[0] if fitting else None


def _fits(key: str, groups: list[Iterable[str]]) -> Iterator[list[str]]:
    """Yield the names that fit a key in each way, from the closest way to the loosest."""
    keyed = [{name: name_key(name) for name in group if key} for group in groups]
    bare = _letters(key)
    for keys in keyed:
        yield [name for name in keys if keys[name] == key][:1]
        yield [name for name in keys if bare and _letters(keys[name]) == bare]
        yield [name for name in keys if keys[name].startswith(key)]
    for keys in keyed:
        yield [name for name in keys if f" {key}" in keys[name]]
    for keys in keyed if bare else ():
        yield [name for name in keys if any(tail.startswith(bare) for tail in _tails(keys[name]))]


def _letters(key: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", key)))


def _tails(key: str) -> list[str]:
    """Return the letters of a name from each of its words on."""
    words = key.split()
    return [_letters("".join(words[at:])) for at in range(len(words))]


def unknown_name(typed: str, names: Iterable[str], kind: str) -> UsageError:
    """Return the error for a name that matches nothing, with what to try instead."""
    known = sorted(set(names))
    by_first_word = {name_key(name).partition(" ")[0]: name for name in known}
    guess = nearest(typed, known) or by_first_word.get(nearest(typed, by_first_word) or " ")
    choices = f"choose from {listed(known, 'or', most=12)}" if known else ""
    return UsageError(
        f"there is no {kind} called `{typed}`", f"did you mean {guess}?" if guess else choices
    )


def told_apart(names: Iterable[str]) -> list[str]:
    """Number repeated names, so that two drafts called NOVA become NOVA and NOVA (2)."""
    distinct: dict[str, None] = {}
    for name in names:
        numbered = chain([name], (f"{name} ({copy})" for copy in count(2)))
        distinct[next(each for each in numbered if each not in distinct)] = None
    return list(distinct)
