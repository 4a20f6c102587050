"""The rules. docs/development.md says how to add one."""

from nimfasele.rules import clean_up, consistency, ezafe, gaps, house_style, punctuation, words
from nimfasele.rules.rule import Level, Rule

__all__ = ["RULES", "Level", "Rule"]

# Where two rules name one gap, the earlier wins.
RULES = {
    rule.code: rule
    for module in (words, punctuation, gaps, house_style, consistency, clean_up, ezafe)
    for rule in vars(module).values()
    if isinstance(rule, Rule)
}
