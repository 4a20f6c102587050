"""Regular expressions for the affixes of formal and colloquial Persian."""

import re

VERB_PREFIX = "(?:بر|در|باز|فرا|فرو|وا|ور)?ن?می"
_POSSESSIVE = "(?:[متش]|[متش](?:ان|ون))"
PLURAL = f"ها(?:ی|یی|ئی|ی?{_POSSESSIVE}(?:و|ه|م|رو)?|ست|ییم|یند|رو|یه|یی(?:ست|ه|رو)|ش?ن)?"
COMPARATIVE = "تر(?:ی|ه|ن|ند|م|یم|ید|ش|ست|ها|های|ین(?:ش|شان|شون|ه|ند|ی)?)?"
CLITIC = f"(?:ا?(?:ی|یی|یم|ید|ین|ند|ست|یست|یه)|ا?{_POSSESSIVE}(?:و|ه|م|رو)?|ئی|ان|س|ه|ء)"
SUFFIX = f"(?:{PLURAL}|{COMPARATIVE}|{CLITIC})"
# A finite verb ends in a personal ending, a past stem, or an object clitic. The noun می is followed by anything.
VERB_FORM = ".*(?:[میدتهنش]|[متشن]و|[متش]ا|نا|یا|وا)"
# Present stems that make compounds and are no words by themselves, with their derived forms.
BOUND_STEM = (
    "(?:آمیز|انگیز|برانگیز|پذیر|ناپذیر|گرا|شناس|نویس|نشین|پرست|پرور|پرداز|آور|آلود|اندیش|نگار|مند)(?:ی|یی|انه|ان|یان)?"
    "|(?:ساز|گذار|بند|ریز|گیر|ده|یاب|رسان|بردار|زدای|سنج)ی|(?:کنند|دهند|شوند)(?:ه|ۀ|گان|گی)"
)

is_verb_prefix = re.compile(VERB_PREFIX).fullmatch
is_suffix = re.compile(SUFFIX).fullmatch
