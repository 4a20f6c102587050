"""Errors as the page shows them. For two kinds it offers a way out."""

import errno

from nimfasele.errors import InputError, NimfaseleError
from nimfasele_ls.text import Json

_IN_PERSIAN = {
    errno.EACCES: "پرونده فقط‌خواندنی است یا اجازهٔ دسترسی به آن را ندارید",
    errno.ENOENT: "پرونده پیدا نشد",
    errno.ENOSPC: "دیسک جا ندارد",
}


class ConflictError(InputError):
    def __init__(self) -> None:
        super().__init__("was changed by another program meanwhile", "در این میان برنامهٔ دیگری آن را تغییر داده است")


class UnencodableError(InputError):
    def __init__(self, character: str, codec: str) -> None:
        named = f"U+{ord(character):04X}" + (f" «{character}»" if character.isprintable() else "")
        super().__init__(f"its encoding, {codec}, cannot hold {named}", f"کدگذاری آن ({codec}) نویسهٔ {named} را ندارد")


def problem(error: Exception) -> Json:
    """In both languages, since the page may change its own."""
    kind = {ConflictError: "conflict", UnencodableError: "encoding"}.get(type(error), "other")
    if isinstance(error, NimfaseleError):
        return {"kind": kind, "en": error.message("en"), "fa": error.message("fa")}
    reason = getattr(error, "strerror", None) or str(error)
    return {"kind": kind, "en": reason, "fa": _IN_PERSIAN.get(getattr(error, "errno", 0), reason)}
