"""The rules. docs/development.md says how to add one."""

from nimfasele.checks import clean_up, ezafe_chain, marks, replacements, wording
from nimfasele.checks.consistency import rule as consistency
from nimfasele.checks.rule import Rule
from nimfasele.checks.spacing import gaps, house_style, punctuation, words
from nimfasele.checks.spelling import rules as spelling

# Where two rules name one gap, the earlier wins.
RULES = {
    rule.code: rule
    for module in (
        words,
        punctuation,
        gaps,
        house_style,
        consistency,
        clean_up,
        marks,
        replacements,
        spelling,
        wording,
        ezafe_chain,
    )
    for rule in vars(module).values()
    if isinstance(rule, Rule)
}
WORD_RULES = {code for code, rule in RULES.items() if rule.stage == "words"}
