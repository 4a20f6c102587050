"""Noun phrases that hang too many words on one another (تتابع اضافات)."""

from collections.abc import Iterator

from nimfasele.checks.rule import Example, Rule, RuleSettings, bilingual
from nimfasele.language.sentence import Sentence
from nimfasele.text.proposals import Proposal

_LONG = "بررسی علل کاهش میزان تولید محصولات کشاورزی کشور ضروری است."
_SHORT = "او کلید خانهٔ دوست قدیمی را آورد."


def _chains(sentence: Sentence, settings: RuleSettings) -> Iterator[Proposal]:
    for phrase in sentence.phrases:
        if phrase.links >= settings.ezafe_links:
            yield Proposal(phrase.start, phrase.end, "", counts=(phrase.links,), has_fix=False)


EZAFE_CHAIN = Rule(
    "ezafe-chain",
    bilingual("Long ezafe chain", "تتابع اضافات"),
    bilingual(
        "A long chain of ezafe is hard to read. Break it with a verb, a preposition or a clause.",
        "زنجیرهٔ دراز اضافه دشوار خوانده می‌شود. آن را با فعل، حرف اضافه یا جمله‌واره بشکنید.",
    ),
    [
        Example(_LONG, _LONG),
        Example(_SHORT, _SHORT, {"ezafe_links": 3}),
        Example("این دو کتاب قدیمی و آن سه دفتر تازه را خواندم."),
    ],
    level="hint",
    stage="words",
    finders=(_chains,),
    fixed_by="hand",
    message=bilingual("{title}: {0} links in one phrase", "{title}: {0} اضافه در یک گروه"),
)
