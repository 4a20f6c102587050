"""Gold noun phrases from Universal Dependencies trees.

A phrase is flat. It spans a whole ezafe chain with its determiners, numbers and adjectives, and stops at
prepositions, را, verbs and relative clauses.
"""

from functools import cache
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from nimfasele.language.phrases.encoding import BEGIN, INSIDE, OUTSIDE
from nimfasele_training.phrases.sentences import Sentence, paragraphs, part_number

NOMINALS = {"NOUN", "PROPN", "PRON", "NUM"}
NEVER_MODIFIERS = {"VERB", "AUX", "ADP", "SCONJ", "PUNCT", "PART"}
MODIFYING = {"det", "nummod", "amod", "nmod", "flat", "compound", "clf", "fixed", "goeswith"}
LIGHT_VERB = {"compound:lvc", "compound:lv"}
OF_A_CLAUSE = {"cop", "nsubj", "mark", "aux"}
LINKING_MARKS = {"«", "»", '"', "-", "،", "/"}


class Node(NamedTuple):
    form: str
    part: str
    head: int
    relation: str

    @property
    def kind(self) -> str:
        return self.relation.partition(":")[0]


def read_treebank(path: Path) -> list[Sentence]:
    return [_sentence([row for row in rows if len(row) == 10]) for rows in paragraphs(path)]


def _sentence(rows: list[list[str]]) -> Sentence:
    """The words as they are written: a token with a clitic is one word, tagged as its first part."""
    nodes = [Node(row[1], row[3], int(row[6]) - 1, row[7]) for row in rows if row[0].isdigit()]
    forms = {index: node.form for index, node in enumerate(nodes)}
    for row in rows:
        if "-" in row[0]:
            first, last = map(int, row[0].split("-"))
            forms[first - 1] = row[1]
            for index in range(first, last):
                del forms[index]
    node_tags = _tags(nodes)
    words: list[str] = []
    tags: list[int] = []
    parts: list[int] = []
    for index, form in forms.items():
        tag = BEGIN if node_tags[index] == INSIDE and tags[-1:] in ([], [OUTSIDE]) else node_tags[index]
        for word in form.replace("_", " ").split() or [form]:
            words.append(word)
            tags.append(tag)
            parts.append(part_number(nodes[index].part))
            tag = INSIDE if tag == BEGIN else tag
    return Sentence(words, tags, parts)


def _tags(nodes: list[Node]) -> list[int]:
    owners = _owners(nodes)
    owned = [index for index, owner in enumerate(owners) if owner is not None]
    for left, right in pairwise(owned):
        between = nodes[left + 1 : right]
        if owners[left] == owners[right] and all(n.part == "CCONJ" or n.form in LINKING_MARKS for n in between):
            owners[left:right] = [owners[left]] * (right - left)
    tags = [OUTSIDE] * len(nodes)
    for owner, run in groupby(range(len(nodes)), owners.__getitem__):
        members = [index for index in run if nodes[index].part != "CCONJ"]
        if owner is not None and any(nodes[index].part in NOMINALS for index in members):
            tags[members[0] : members[-1] + 1] = [BEGIN] + [INSIDE] * (members[-1] - members[0])
    return tags


def _owners(nodes: list[Node]) -> list[int | None]:
    """For each word, the noun that heads its phrase."""
    start_afresh = {
        node.head
        for index, node in enumerate(nodes)
        if node.kind in OF_A_CLAUSE or (node.relation == "case" and index < node.head)
    }

    @cache
    def owner(index: int) -> int | None:
        node = nodes[index]
        may_modify = node.head >= 0 and node.part not in NEVER_MODIFIERS and index not in start_afresh
        if may_modify and (noun := owner(node.head)) is not None:
            extends_modifier = node.kind in ("conj", "cc") or (
                node.kind == "advmod" and nodes[node.head].part in ("ADJ", "NUM")
            )
            if (node.kind in MODIFYING and node.relation not in LIGHT_VERB) or (extends_modifier and noun != node.head):
                return noun
        return index if node.part in NOMINALS else None

    return [owner(index) for index in range(len(nodes))]
