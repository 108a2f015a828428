"""What the headings of instructors' files mean, however they are spelt."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

IDS = (
    "student id",
    "studentid",
    "student number",
    "student no",
    "student id number",
    "matriculation number",
    "matric no",
    "candidate number",
    "registration number",
    "roll number",
    "id number",
    "sis user id",
    "sis id",
    "id",
    "user id",
    "sis login id",
    "login id",
    "login",
    "netid",
    "username",
    "user name",
)
ACCOUNTS = ("identifier", "github username")
"""Ids that name a student only when nothing above does, and no email either."""
EMAILS = ("email", "email address", "e mail", "e mail address", "student email")
NAMES = ("name", "student name", "full name", "first and last name", "name and surname")
FIRST_NAMES = ("first name", "firstname", "given name", "forename")
LAST_NAMES = ("last name", "lastname", "family name", "surname")
GROUPS = ("section", "group", "groups", "class", "institution", "department", "integration id")
IDENTITY = ("student", *IDS, *ACCOUNTS, *EMAILS, *NAMES, *FIRST_NAMES, *LAST_NAMES)
CARDS = ("card", "card name", "card id", "question")
RESPONSES = ("response", "answer")
NOTES = ("", "comment", "comments", "note", "notes", "remarks")

_TRANSLATIONS = {
    "last name": "nachname|nom|nom de famille|apellidos|apellido s|cognome|sobrenome|achternaam",
    "first name": "vorname|prénom|nombre|nome|voornaam",
    "email address": "e mail adresse|adresse de courriel|adresse e mail|dirección de correo"
    "|correo electrónico|indirizzo email|endereço de email|endereço de e mail|e mailadres",
    "id number": "id nummer|matrikelnummer|numéro d identification|número de id"
    "|codice identificativo|número de identificação",
    "sis id": "sisid",
    "username": "nutzername|benutzername|anmeldename|nom d utilisateur|nombre de usuario",
    "timestamp": "zeitstempel|horodateur|marca temporal",
    "start time": "startzeit|heure de début|hora de inicio",
    "completion time": "fertigstellungszeit|heure de fin|hora de finalización",
    "total score": "gesamtpunktzahl|punktzahl|puntuación total|puntuación",
    "status": "état|statut|estado|stato|situação",
    "started": "begonnen|begonnen am|commencé|commencé le|comenzado|comenzado el|iniziato"
    "|iniciado em|gestart|gestart op",
    "completed": "beendet|abgeschlossen|terminé|finalizado|completato|completo|voltooid|afgerond",
    "duration": "dauer|verbrauchte zeit|durée|temps utilisé|duración|tiempo requerido"
    "|tempo impiegato|tempo utilizado|gebruikte tijd|duur",
    "grade": "bewertung|calificación|valutazione|avaliar|cijfer",
    "question": "frage|pregunta|domanda|questão|vraag",
    "response": "antwort|réponse|respuesta|risposta|resposta|antwoord",
    "right answer": "richtige antwort|réponse correcte|réponse juste|respuesta correcta"
    "|risposta corretta|resposta correta|juiste antwoord",
}
"""Sites write their headings in the instructor's language."""
_ENGLISH = {word: english for english, words in _TRANSLATIONS.items() for word in words.split("|")}
_SECOND_COPY = re.compile(r"(name|email|id)[12]")
_SUMMARY = re.compile(
    r"points possible|(overall |class |grand |sub ?)?(totals?|average|count \d+)"
    r"( (number )?(of )?(students|enrolled))?( \d+)*( students)?|\d+ students( .*)?"
    r"|gesamtdurchschnitt|moyenne (globale|générale)|promedio general|media generale"
    r"|number of students.*|(exported|generated|printed|downloaded|end of) .*|page \d+( of \d+)?"
)
_KNOWN = frozenset((*IDENTITY, *CARDS, *RESPONSES, "part", "seed"))
_ASKING = re.compile(
    r"^(please )?((enter|type|write|give|what is|what s) )?your | (below|here|please)$"
)


@lru_cache(4096)
def meaning(heading: str) -> str:
    """`Student_ID`, `What is your student ID?` and `Student ID (8 digits)` give `student id`."""
    before, _, hint = heading.partition("(")
    if hint.rstrip(" ?:*").endswith(")") and (short := meaning(before)) in IDENTITY:
        return short
    words = _ASKING.sub("", " ".join(re.findall(r"[^\W_]+", heading[:200].casefold())))
    if copy := _SECOND_COPY.fullmatch(words):  # a form's question that repeats one of its columns
        return copy[1]
    name = words.rstrip("0123456789 ")
    return _ENGLISH.get(name, name) + words[len(name) :]


def positions(header: Sequence[str], wanted: Iterable[str]) -> list[int]:
    """The columns that have these meanings, in the order of `wanted`."""
    meanings = [meaning(heading) for heading in header]
    return [at for each in wanted for at, found in enumerate(meanings) if found == each]


def is_summary(cell: str) -> bool:
    """Whether a row that starts so is about no student, as `Total: 30` is."""
    return bool(_SUMMARY.fullmatch(meaning(cell)))


def likeness(cells: Sequence[str]) -> tuple[int, int]:
    """How like a header a row is: its known headings, then its filled cells."""
    return len(_KNOWN.intersection(map(meaning, cells))), sum(map(bool, cells))
