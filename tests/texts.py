"""Generators of hostile but plausible documents, for the property tests."""

from hypothesis import strategies as st

WORDS = "او می نمی رود میرود کتاب ها های خانه ام ای بزرگ تر ترین را و در به نرم افزار مي كتاب کتابِ مـی ۱۲ API".split()
GAPS = [" "] * 8 + ["", "\u200c", "  ", " \u200c", "\u200f", "\xad", "\xa0", "\t", "\n", "\n\n", "\r\n", "\r", "\u2028"]
MARKS = [*"،.؟!:«»()", "😀", "\ud83d", "https://x.ir/کتاب", "في الله", "...", "\ufeff"]
MARKUP = {
    "plain": ["`", "/", "_"],
    "markdown": [
        *("*", "**", "_", "~~", "`", "```", "[", "](x)", "](", ")", "]", "]: ", "][", "![", "# ", "> ", "- ", "\n1."),
        *("|", "\n|-|-|\n", "$", "<b>", "</b>", "<code>a</code>", "\n<div>", "&zwnj;", "\\", "\n===\n", "\n    "),
    ],
    "rst": ["*", "**", "``", "`", "`_", "::\n\n  ", "\n.. ", "\n.. note:: ", "\n- ", "\n1.", "\n=====\n", "\n  ", "|"],
    "latex": ["\\textbf{", "\\label{", "{", "}", "$", "%", "\\", "~", "\\begin{verbatim}", "\\verb|", "|", "\\item"],
    "html": ["<b>", "</b>", "<p>", "<code>", "</code>", "<a title='", "'>", "&zwnj;", "&", "<!--", "-->", "<", "<![x"],
    "subtitles": ["\n\n1\n00:00:01,000 --> 00:00:02,000\n", "<i>", "</i>", "{\\an8}", "- "],
    "commit": ["# ", "Signed-off-by: ", "    "],
}


def documents(format="plain", most=25):
    tokens = st.one_of(*[st.sampled_from(WORDS)] * 3, st.sampled_from(MARKS + MARKUP[format] * 2))
    return st.lists(st.tuples(tokens, st.sampled_from(GAPS)).map("".join), max_size=most).map("".join)
