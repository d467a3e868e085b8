"""The English samples, put into other languages word by word, must tell the same hands."""

import re

import pytest

from tests.parsers.helpers import SAMPLES, only_rejection, read, read_file
from tests.parsers.sites.test_pokerstars import WALK, hand

FRENCH_HEADER = {
    r"PokerStars Hand #(\d+)": r"Main PokerStars n°\1 ",
    "Tournament #": "Tournoi n°",
    "Level": "Niveau",
    r"(\d{4})/(\d\d)/(\d\d)": r"\3/\2/\1",
    r"(?m)^(\w+): ": r"\1 : ",
}
FRENCH = FRENCH_HEADER | {
    r"Seat #(\d) is the button": r"Le siège n°\1 est le bouton",
    r"Seat (\d):": r"Siège \1 :",
    "in chips": "en jetons",
    "posts the ante": "met l'ante",
    "posts small blind": "met la petite blind",
    "posts big blind": "met la grosse blind",
    "Dealt to": "Distribuées à",
    "folds": "se couche",
    "checks": "parole",
    "calls": "suit",
    "bets": "mise",
    r"raises (\S+) to": r"relance de \1 à",
    "and is all-in": "et fait tapis",
    r"Uncalled bet (\S+) returned to": r"Mise non suivie \1 retournée à",
    r"collected (\S+) from .*": r"a remporté \1 du pot",
    "shows": "montre",
    "showed": "a montré",
    "mucked": "a jeté",
    "and won": "et a gagné",
    "RIVER": "RIVIÈRE",
    "Total pot": "Pot total",
    "Rake": "Commission",
    "Board": "Tableau",
    r"finished the tournament in (\d)\w+": r"a terminé le tournoi à la \1e",
    r"wins the tournament and receives": "remporte le tournoi et reçoit",
    r"split the (\S+) bounty for eliminating": r"se partagent la prime de \1 pour avoir éliminé",
    r"wins the (\S+) bounty for eliminating": r"remporte la prime de \1 pour avoir éliminé",
    r"re-buys and receives (\d+) chips for": r"se recave et reçoit \1 jetons pour",
    "leaves the table": "quitte la table",
    "joins the table at seat #": "rejoint la table au siège n°",
    'said, "': 'a dit : "',
    r"\$(\d+)\.(\d\d)": r"\1,\2 $",
}
RUSSIAN = {
    "PokerStars Hand #": "Раздача PokerStars №",
    "Tournament #": "Турнир №",
    "Level": "Уровень",
    "Hold'em": "Холдем",
    "Omaha Hi/Lo": "Омаха Хай/Лоу",
    "No Limit": "Безлимитный",
    "Pot Limit": "Пот-лимит",
    "Limit": "Лимитный",
    r"(\d{4})/(\d\d)/(\d\d)": r"\3.\2.\1",
    " ET": " ВВ",
    "Table": "Стол",
    r"Seat #(\d) is the button": r"Баттон на месте №\1",
    "Seat": "Место",
    "in chips": "фишек",
    "posts the ante": "ставит анте",
    "posts small blind": "ставит малый блайнд",
    "posts big blind": "ставит большой блайнд",
    "Dealt to": "Карты",
    "folds": "делает фолд",
    "checks": "делает чек",
    "calls": "делает колл",
    "bets": "делает бет",
    r"raises (\S+) to": r"делает рейз \1",
    "and is all-in": "и идет олл-ин",
    r"Uncalled bet (\S+) returned to": r"Неуравненная ставка \1 возвращается игроку",
    r"collected (\S+) from side pot": r"получил \1 (побочный банк-1)",
    r"collected (\S+) from .*": r"получил \1 ( банк)",
    "shows": "открывает",
    "showed": "открыл",
    "mucked": "сбросил",
    "and won": "и выиграл",
    "FLOP": "ФЛОП",
    "TURN": "ТЕРН",
    "RIVER": "РИВЕР",
    "Total pot": "Общий банк",
    "Rake": "Доля",
    "Board": "Борд",
    r"finished the tournament in (\d)\w+ place": r"закончил турнир на \1-м месте",
    r"wins the tournament and receives": "выигрывает турнир и получает",
    r"split the (\S+) bounty for eliminating": r"делят награду \1 за выбивание",
    r"wins the (\S+) bounty for eliminating": r"выигрывает награду \1 за выбивание",
    r"re-buys and receives (\d+) chips for": r"делает ребай и получает \1 фишек за",
    "leaves the table": "покидает стол",
    "joins the table at seat #": "садится за стол на место №",
    "said": "сказал",
}
languages = pytest.mark.parametrize(
    ("words", "code_page"),
    [(FRENCH_HEADER, "cp1252"), (FRENCH, "cp1252"), (RUSSIAN, "cp1251")],
    ids=["french header", "french", "russian"],
)


def translated(text, words):
    for english, foreign in words.items():
        text = re.sub(english, foreign, text)
    return text


@languages
@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_the_same_hands(words, code_page, kind):
    path = SAMPLES / f"pokerstars/scenarios_{kind}.txt"
    text = translated(path.read_text("utf-8"), words)
    for encoding in ("utf-8", "utf-16", code_page):
        assert read_file(path, text.encode(encoding)) == read_file(path)


@languages
@pytest.mark.parametrize(
    "line",
    [
        "Cy wins the tournament and receives $50.25",
        "Cy wins the $5 bounty for eliminating Bob",
        "Ann, Cy split the $50 bounty for eliminating Bob",
        "Cy re-buys and receives 1500 chips for $10",
        "Cy leaves the table",
        "Dee joins the table at seat #4",
        'Ann said, "5 more"',
    ],
)
def test_lines_around_the_betting(words, code_page, line):
    game = "Tournament #9, $10+$1 USD Hold'em No Limit - Level I (1/2)"
    text = hand(f"Dealt to Cy [As Ad]; {line}; {WALK}", game)
    assert read(translated(text, words)) == read(text)


@languages
def test_a_cut_hand_is_not_blamed_on_its_language(words, code_page):
    assert only_rejection(translated(hand(WALK).partition("Uncalled")[0], words)).cut_off
