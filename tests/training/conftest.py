"""A toy data folder and a tiny random encoder, so that every stage runs with no download."""

import json
import lzma
from itertools import product

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from nimfasele.text.characters import LETTERS, ZWNJ

# Toy models gain nothing from more threads, and stall on a busy machine.
torch.set_num_threads(1)

SUBJECTS = ["او", "معلم", "پدرم", "مریم", "کودک", "همسایه"]
NOUNS = ["کتاب", "درخت", "خانه", "نامه", "میز", "لیوان", "کیف", "ماشین"]
ADJECTIVES = ["بزرگ", "کوچک", "قدیمی", "سنگین", "زیبا"]
VERBS = ["بیند", "برد", "خرد", "خواهد"]
PARTS = [("NOUN", 5, "nsubj"), ("NOUN", 5, "obj"), ("ADJ", 2, "amod"), ("ADP", 2, "case"), ("VERB", 0, "root")]
TAGS = ["B-NP", "B-NP", "I-NP", "O", "O"]
SENTENCES = [
    [subject, f"{noun}{ZWNJ}های", adjective, "را", f"می{ZWNJ}{verb}"]
    for subject, noun, adjective, verb in product(SUBJECTS, NOUNS, ADJECTIVES, VERBS)
]
ARABIC = list(product(*map(str.split, ("ذهب رجع دخل", "الولد الرجل الطالب", "إلى في", "السوق الغرفة البيت"))))
MISSPELT = {"text": "میز سنگسن را برد", "errors": [{"start": 4, "end": 9, "right": ["سنگین"]}], "either": []}
TESTED, TRAINED = SENTENCES[::97], SENTENCES


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    def tree(words):
        rows = zip(words, PARTS, strict=True)
        return "".join(f"{n}\t{w}\t_\t{p}\t_\t_\t{h}\t{r}\t_\t_\n" for n, (w, (p, h, r)) in enumerate(rows, 1))

    def tagged(words):
        return "".join(f"{word}\t{part[0]}\t{tag}\n" for word, part, tag in zip(words, PARTS, TAGS, strict=True))

    lines = [" ".join(words) for words in TESTED]
    answers = "".join(f"toy\t{line.replace(ZWNJ, ' ')}\t{line.replace(ZWNJ, '^')}\n" for line in lines)
    judged = ["source\tdrawn\tweight\tleft\twritten\tright\taccepted\n"]
    for number, words in enumerate(TRAINED[2::5]):
        line = " ".join(words)
        for at in (at for at, gap in enumerate(line) if gap in (" ", ZWNJ)):
            source, accepted = ("toy", "other", "third")[number % 3], "H" if line[at] == ZWNJ else "S"
            judged.append(f"{source}\trandom\t1\t{line[:at]}\tS\t{line[at + 1 :]}\t{accepted}\n")
    judged_words = ["source\tdrawn\tweight\tleft\tword\tright\tverdict\tcorrection\n"]
    for number, (subject, noun, adjective, *rest) in enumerate(TRAINED[::4]):
        typed, verdict = [(adjective, "ok"), (adjective[:-1], "typo")][number % 7 == 0]
        cells = [f"{subject} {noun} ", typed, f" {' '.join(rest)}.", verdict, adjective * (verdict == "typo")]
        judged_words.append("\t".join([("blog", "news", "chat")[number % 3], "random", "1", *cells]) + "\n")
    files = {
        "spelling/judged-words.tsv.xz": "".join(judged_words),
        "spelling/slips.jsonl": json.dumps(MISSPELT),
        "spelling/common-misspellings.tsv": "written\tmended\twhen\nلیوون\tلیوان\tmostly\n",
        "spacing/judged-gaps.tsv.xz": "".join(judged),
        "other-languages/ar.txt": "".join(f"{' '.join(words)} .\n" for words in ARABIC),
        "text/toy.txt.xz": "".join(" ".join(words) + ".\n" for words in TRAINED),
        "words/lilak.txt": "".join(
            [*(f"{w}\t\tnoun_singular\n" for w in NOUNS), *(f"{w}\t\tadjective\n" for w in ADJECTIVES)]
        ),
        "words/shekar_verbs.txt": "بین,دید,,\nبر,برد,,\n",
        "treebanks/toy.conllu": "\n".join(map(tree, TRAINED[1::7])),
        "phrases/perdt-test.tsv": "\n".join(map(tagged, TESTED)),
        "spacing/real-errors.tsv": answers,
        "spacing/perdt-noised.tsv": answers,
    }
    folder = tmp_path_factory.mktemp("data")
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(lzma.compress(content.encode()) if name.endswith(".xz") else content.encode())
    return folder


@pytest.fixture(scope="session")
def encoder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("encoder")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS, *"|^.", *(f"##{letter}" for letter in LETTERS)]
    BertTokenizer({piece: number for number, piece in enumerate(pieces)}, do_lower_case=False).save_pretrained(folder)
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 16}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(pieces), initializer_range=0.3, **sizes)).save_pretrained(folder)
    return folder
