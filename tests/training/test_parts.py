from random import Random

import numpy as np
import pytest
import torch
from torchcrf import CRF

from nimfasele.language.encoding import HALF_SPACE, JOINED, SPACE, encode
from nimfasele.language.parts import pair_hashes, word_hash
from nimfasele.language.phrases.crf import Crf
from nimfasele.language.phrases.encoding import OUTSIDE
from nimfasele.language.usage import CAREFUL, COUNTS, FIT_WIDTH, SLOPPY
from nimfasele.text.characters import ZWNJ
from nimfasele.text.edits import Edit
from nimfasele_training.corpus import Source, read_bijankhan, read_corpus
from nimfasele_training.job import Job
from nimfasele_training.judge.counting import Counts
from nimfasele_training.judge.labels import Judged, read_judged, with_chains, without_judged
from nimfasele_training.judge.neighbours import fit_vectors
from nimfasele_training.judge.sentences import split_in_text, with_spaced_affixes
from nimfasele_training.phrases.sentences import TAGS, Sentence
from nimfasele_training.phrases.taggers import BiLstm, PhraseNetwork
from nimfasele_training.phrases.treebank import read_treebank
from nimfasele_training.recipe import System, load_recipe
from nimfasele_training.spacing import noise, scoring
from nimfasele_training.spacing.cleaning import Usage, tidy, tie_affixes
from nimfasele_training.spacing.lexicon import read_lexicon


@pytest.fixture
def job(data, tmp_path):
    return Job(load_recipe("spacing"), data, tmp_path)


def test_the_engines_viterbi_agrees_with_pytorch_crf():
    torch.manual_seed(0)
    lengths = [1, 2, 3, 10, 40, 3]
    for _ in range(10):
        layer, scores = CRF(3, batch_first=True), torch.randn(sum(lengths), 3)
        for weights in layer.parameters():
            weights.data.normal_()
        ours = Crf(layer.start_transitions.tolist(), layer.end_transitions.tolist(), layer.transitions.tolist())
        theirs = [tag for sentence in scores.split(lengths) for tag in layer.decode(sentence[None])[0]]
        assert ours.best_tags(scores.numpy(), np.array(lengths)).tolist() == theirs


def test_lines_of_test_files_never_reach_the_corpus(job):
    ((_, _, lines),) = read_corpus(job)
    tested = [
        row.split("\t")[2].replace("^", ZWNJ) + "." for row in job.source("spacing/real*").read_text().splitlines()
    ]
    assert len(lines) == 960 - len(tested)
    assert not set(tested) & set(lines)


def test_judged_lines_are_kept_from_the_network():
    source = Source("a", "general", ["او کتاب های بزرگ را برد.", "او نامه را برد."])
    judged = Judged("a", 1, "او کتاب", SPACE, "های بزرگ", (HALF_SPACE,))
    assert without_judged(source, [judged]) == source.lines[1:]
    assert without_judged(source, [judged._replace(source="b")]) == source.lines


def test_counts_tell_writers_apart_and_can_leave_a_source_out(job):
    def counts(tables):
        pair = pair_hashes(*(np.array([word_hash(word)], np.uint64) for word in ("کتاب", "ها")))
        spaced, tied = COUNTS[tables.pairs(pair)].round().reshape(2, 3)
        return spaced[SLOPPY], spaced[CAREFUL], tied[CAREFUL]

    extra = [Source("a", "general", [f"کتاب{ZWNJ}ها را برد"] * 2), Source("b", "general", ["کتاب ها را برد"] * 6)]
    counted = Counts(job, [*read_corpus(job), *extra], read_lexicon(job), read_judged(job))
    assert counts(counted.tables()) == (6, 0, 2)
    assert counts(counted.tables(without=["b"])) == (0, 0, 2)


def test_bijankhan_format(tmp_path):
    file = tmp_path / "corpus.bijankhan.txt"
    file.write_text("#  DELM\nکتاب ها    N_PL\nرا\tP\nمی خوانم   V_PRS\n.  DELM\nپایان  N_SING\n", "utf-8")
    assert list(read_bijankhan(file)) == [f"کتاب{ZWNJ}ها را می{ZWNJ}خوانم .", "پایان"]


def test_cleaning_mends_slips_and_spares_homographs(job):
    lexicon = read_lexicon(job)
    usage = Usage([f"درخت{ZWNJ}ها"], lexicon)
    (line,) = tidy(["خانه ها و درختها را میبیند ، و میز و می سرخ را نمی برد"])
    assert (
        usage.mend(tie_affixes(line, lexicon)).replace(ZWNJ, "^")
        == "خانه^ها و درخت^ها را می^بیند، و میز و می سرخ را نمی^برد"
    )


def test_gold_phrases_stop_at_prepositions_and_keep_clitics_in_their_word(tmp_path):
    rows = [
        ("1", "این", "DET", 2, "det"),
        ("2", "کتاب", "NOUN", 7, "nsubj"),
        ("3", "نو", "ADJ", 2, "amod"),
        ("4", "از", "ADP", 5, "case"),
        ("5-6", "پدرم", "_", "_", "_"),
        ("5", "پدر", "NOUN", 2, "nmod"),
        ("6", "م", "PRON", 5, "nmod"),
        ("7", "رسید", "VERB", 0, "root"),
    ]
    file = tmp_path / "a.conllu"
    file.write_text(
        "# text\n" + "".join(f"{n}\t{w}\t_\t{p}\t_\t_\t{h}\t{r}\t_\t_\n" for n, w, p, h, r in rows), "utf-8"
    )
    (sentence,) = read_treebank(file)
    assert sentence.words == ["این", "کتاب", "نو", "از", "پدرم", "رسید"]
    assert [TAGS[tag] for tag in sentence.tags] == ["B-NP", "I-NP", "I-NP", "O", "B-NP", "O"]


def test_the_papers_noise_has_its_rates():
    torch.manual_seed(0)
    classes = torch.tensor(encode("ب" * 1000).classes).long().expand(400, -1)
    gaps = torch.full_like(classes, HALF_SPACE)
    written = noise.paper(noise.Clean(classes, gaps, gaps))
    # Half of 15% become spaces, and half of 5% change at random.
    assert (written != gaps).float().mean() == pytest.approx(0.075 + 0.025, abs=0.01)
    assert (written == SPACE).float().mean() == pytest.approx(0.075 + 0.0125, abs=0.01)


def test_scores_accept_variants_and_count_harm(tmp_path):
    def correct(lines):
        return [f"می{ZWNJ}بینم به{ZWNJ}جای گل ها{ZWNJ}من"]

    file = tmp_path / "answers.tsv"
    file.write_text("toy\tمی بینم به جای گل ها من\tمی^بینم به~جای گل^ها من\n", "utf-8")
    rows = scoring.read_answers(file)
    scores = scoring.score(rows, correct)
    assert [scores[key] for key in ("errors", "errors_left", "precision", "recall")] == [2, 2, 50, 50]
    assert scores["needless_edits"] == 1
    assert scoring.false_alarms(rows, correct) == 600


def test_an_error_with_a_hint_is_not_counted_as_unreported(tmp_path):
    file = tmp_path / "answers.tsv"
    file.write_text("toy\tمی بینم\tمی^بینم\ntoy\tگل ها درباغ اند\tگل^ها در باغ^اند\n", "utf-8")
    rows, fixed = scoring.read_answers(file), [f"می{ZWNJ}بینم", "گل ها درباغ اند"]
    assert scoring.unreported(rows, fixed, []) == 3
    assert scoring.unreported(rows, fixed, [Edit(10, 11, ZWNJ), Edit(16, 16, " ")]) == 1


def test_an_invented_chain_is_answered_by_the_gap_that_stood_there():
    row = Judged("a", 1, "تیم", SPACE, f"ملی بازی{ZWNJ}ها را", (SPACE,))
    chains = {
        (each.left.replace(ZWNJ, "^"), each.accepted, " " in each.left + each.right)
        for each in with_chains([row] * 50, Random(0))
    }
    assert chains == {
        ("تیم", (SPACE,), False),
        ("تیم^ملی", (SPACE,), False),
        ("تیم^ملی^بازی", (HALF_SPACE,), False),
        ("تیم^ملی^بازی^ها", (SPACE,), False),
    }


def test_fit_vectors_place_a_pair_that_was_never_seen():
    torch.manual_seed(0)
    # Words 0 to 9 stand before 10 to 19, and 20 to 29 before 30 to 39. Words 0 and 10 never meet.
    pairs = [(start + a, start + 10 + b) for start in (0, 20) for a in range(10) for b in range(10)][1:] * 200
    vectors = fit_vectors(np.full(40, 99), np.array(pairs).T, np.ones(len(pairs))).view(np.int8).astype(float)
    fits = vectors[:, FIT_WIDTH:] @ vectors[0, :FIT_WIDTH]
    assert fits[10] > 0 > fits[30:].max()


def test_a_student_is_drawn_to_its_advisers_and_away_from_the_labels():
    torch.manual_seed(0)
    system = System("convolution", 0, 1, width=8, hidden=8, dilations=(1,), table_width=1, table_dropout=0)
    student, adviser = PhraseNetwork(system), PhraseNetwork(system).eval()
    adviser.head.bias.data[OUTSIDE] = 20
    batch, optimizer = [Sentence(["کتاب", "نو"], [1, 2], [7, 0])], torch.optim.SGD(student.head.parameters(), 0.3)
    for advisers, expected in (((), [1, 2]), ([adviser], [OUTSIDE, OUTSIDE])):
        for _ in range(30):
            optimizer.zero_grad()
            student.loss(batch, advisers).backward()
            optimizer.step()
        assert student.tag([batch[0].words])[0].tags == expected


def test_the_lstm_reads_each_sentence_alone_whatever_is_in_its_batch():
    torch.manual_seed(0)
    lstm, lengths = BiLstm(4), torch.randint(1, 9, (40,))
    vectors = torch.randn(int(lengths.sum()), 4)
    alone = [
        torch.cat([lstm.forwards(own)[0], lstm.backwards(own.flip(0))[0].flip(0)], 1)
        for own in vectors.split(lengths.tolist())
    ]
    torch.testing.assert_close(lstm(vectors, lengths), torch.cat(alone))


def test_a_pair_that_can_be_two_words_is_split_where_real_text_has_it_as_one():
    sentences = [Judged("a", 0, "هر روز", SPACE, "نامه داد", (SPACE,)), Judged("a", 0, "راه", SPACE, "حل", (SPACE,))]
    text = f"او روزنامه{ZWNJ}ها را خواند. روزنامچه و شاهراه{ZWNJ}حل نیست. این راه{ZWNJ}حل است."
    assert [(row.left, row.right, row.accepted) for row in split_in_text(sentences, text, Random(0))] == [
        ("این راه", "حل است.", (HALF_SPACE,)),
        ("او روز", f"نامه{ZWNJ}ها را خواند.", (JOINED,)),
    ]


def test_only_the_affixes_of_right_sentences_are_spaced():
    right = Judged("a", 0, "هر روز", SPACE, f"نامه{ZWNJ}ای به دانش{ZWNJ}آموز داد", (SPACE,))
    (spaced,) = with_spaced_affixes([right, right._replace(accepted=(JOINED,))])
    assert (spaced.left, spaced.written, spaced.accepted) == ("هر روز نامه", SPACE, (HALF_SPACE,))
