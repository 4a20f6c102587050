"""Regular expressions for the affixes of formal and colloquial Persian, and for the names of Latin letters."""

import re

VERB_PREFIX = "(?:بر|در|باز|فرا|فرو|وا|ور)?ن?می"
_POSSESSIVE = "(?:[متش]|[متش](?:ان|ون))"
PLURAL = f"ها(?:ی|یی|ئی|ی?{_POSSESSIVE}(?:و|ه|م|رو)?|ست|ییم|یند|رو|یه|یی(?:ست|ه|رو)|ش?ن)?"
COMPARATIVE = "تر(?:ی|ه|ن|ند|م|یم|ید|ش|ست|ها|های|ین(?:ش|شان|شون|ه|ند|ی)?)?"
CLITIC = f"(?:ا?(?:ی|یی|یم|ید|ین|ند|ست|یست|یه)|ا?{_POSSESSIVE}(?:و|ه|م|رو)?|ئی|ان|س|ه|ء)"
SUFFIX = f"(?:{PLURAL}|{COMPARATIVE}|{CLITIC})"
# The past stems of the verbs that make compound verbs, as کرد does in پاک کرد.
LIGHT_VERB = "ن?(?:کرد|شد|داد|داشت|گرفت|زد|یافت|بود|آورد|خورد|کشید|رفت|ساخت)"
# With those that make nouns with a prefix, as آمد does in درآمد.
COMMON_VERB = f"(?:{LIGHT_VERB}|ن?(?:آمد|برد|گشت|گذشت|خواست|افتاد))"
LATIN_LETTER = "ای|بی|سی|دی|اف|جی|اچ|آی|کی|ال|ام|ان|پی|کیو|آر|اس|تی|یو|وی|ایکس|وای|زد|دبلیو"

is_verb_prefix = re.compile(VERB_PREFIX).fullmatch
is_suffix = re.compile(SUFFIX).fullmatch
