"""A hover that explains the findings under the cursor."""

from lsprotocol import types

from nimfasele.errors import Language
from nimfasele.rules import RULES
from nimfasele_ls.marks import Json, Mark, span, touching
from nimfasele_ls.messages import say
from nimfasele_ls.server import Server


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    async def hover(params: types.HoverParams) -> Json | None:
        uri, place = params.text_document.uri, params.position
        marks = [mark for _, mark in touching(await server.marks(uri), types.Range(place, place))]
        if not marks:
            return None
        language = server.language(server.documents[uri])
        # Plain text, so that nothing in the user's words is read as markup.
        contents = {"kind": "plaintext", "value": "\n\n".join(_explanation(mark, language) for mark in marks)}
        return {"contents": contents, "range": span(place.line, marks[0].start, marks[-1].end)}


def _explanation(mark: Mark, language: Language) -> str:
    finding = mark.finding
    verdict = say("confident" if finding.confident else "doubtful", language, finding.rule, finding.confidence)
    return "\n".join([mark.message, RULES[finding.rule].explanation[language], verdict])
