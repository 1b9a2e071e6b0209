"""Sets aside the facts that hang on the claim by a single vector or scalar, and so can say little about it."""

from __future__ import annotations

from collections import Counter

from ...kernel.terms import Term
from .facts import Facts, Gap
from .lengths import is_geometric

_ONE = ("one", 0)  # what a fact about vectors shares with any other that has a constant term
Name = tuple[str, int]


def remote(facts: Facts) -> list[Term]:
    """The facts about vectors that lie on no cycle through the focus."""
    everything = {gap.fact: _names(gap, facts) for gap in facts.gaps if gap.fact}
    counts = Counter(name for own in everything.values() for name in own if name[0] == "vector")
    names = {
        gap.fact: everything[gap.fact]
        for gap in facts.gaps
        if gap.fact and (gap.fact in facts.focus or not _has_loose_end(gap, facts, counts))
    }
    start = [fact for fact in facts.focus if fact in names]
    if not start:
        return []
    uses: dict[Name, list[Term]] = {}
    for fact, own in names.items():
        for name in own:
            uses.setdefault(name, []).append(fact)

    def reached(without: Name | None) -> set[Term]:
        found, seen, waiting = set(start), {without}, list(start)
        while waiting:
            for name in names[waiting.pop()] - seen:
                seen.add(name)
                waiting += [fact for fact in uses[name] if fact not in found]
                found.update(uses[name])
        return found

    near = reached(None).intersection(*(reached(name) for name, users in uses.items() if len(users) > 1))
    kept = {name for fact in near for name in names[fact]} | {_ONE}
    return [fact for fact, own in everything.items() if any(name[0] == "vector" for name in own - kept)]


def _has_loose_end(gap: Gap, facts: Facts, counts: Counter[Name]) -> bool:
    """Whether one of its norms holds a vector that occurs nowhere else."""
    atoms = [facts.ring.atoms[i] for i in gap.atoms if facts.ring.atoms[i].op in ("norm", "inner")]
    uses = Counter(j for atom in atoms for arg in atom.args for j in facts.ring.vector(arg))
    return any(times == 1 and counts["vector", j] == 1 for j, times in uses.items())


def _names(gap: Gap, facts: Facts) -> set[Name]:
    names: set[Name] = set()
    for i in gap.atoms:
        if (atom := facts.ring.atoms[i]).op in ("norm", "inner"):
            names.update(("vector", j) for arg in atom.args for j in facts.ring.vector(arg))
        else:
            names.add(("scalar", i))
            names.update(n for g in _inside(i, facts) for n in _names(g, facts))
    is_affine = gap.fact is not None and is_geometric(gap.fact) and any(not powers for powers, _ in gap.terms)
    return names | {_ONE} if is_affine else names


def _inside(atom: int, facts: Facts) -> list[Gap]:
    return [Gap(facts.ring.squares[atom])] if atom in facts.ring.squares else []
