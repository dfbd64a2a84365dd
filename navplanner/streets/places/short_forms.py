"""Words that people write in several ways. All are folded, and the first of a group stands for the rest."""

import re


def _groups(text: str) -> dict[str, str]:
    return {word: group.split()[0] for group in text.split(",") for word in group.split()}


ENGLISH_TYPES = _groups(
    "st street, av avenue avenida ave avda avinguda, bd boulevard blvd bvd boul bld, rd road, dr drive, ln lane laan,"
    "ct court, pl place plac, sq square, hwy highway, pkwy parkway pky, cir circle, ter terrace terr, cres crescent,"
    "cl close, gdns gardens, trl trail, tpke turnpike, expy expressway, fwy freeway, aly alley, "
    "wy way, yd yard, gr grove, xing crossing, bldgs buildings, pde parade, row, mews, walk, loop, pike"
)
STREET_TYPES = ENGLISH_TYPES | _groups(
    "r rua rue, tv travessa trav, chem chemin, imp impasse, rte route, allee, quai, fbg faubourg, estr estrada,"
    "pca praca, alameda, calle, carrer, ctra carretera, paseo, via, vle viale, cso corso, pza piazza pzza plaza plz,"
    "ple piazzale, lgo largo, vlo vicolo, strada, str strasse straat, ulica ul, al aleja aleje,"
    "ул улица, пер переулок, просп проспект прт пркт, прд проезд, пл площадь, бр бульвар бул бульв,"
    "наб набережная, ш шоссе, туп тупик, аллея"
)
COMPASS = _groups("n north nth, s south sth, e east, w west, ne northeast, nw northwest, se southeast, sw southwest")
TITLES = _groups(
    "st saint sint sankt, ste sainte, sta santa, dr doctor doutor docteur, mt mount, ft fort, stn station, jr junior,"
    "hbf hauptbahnhof"
)
CONTRACTIONS = {"cso", "vle", "pza", "pzza", "ple", "lgo", "vlo", "sta", "прт", "пркт", "прд", "бр"}
"""Written with a dot or a hyphen inside, as C.so is."""

UNITS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
TEENS = (
    "tenth",
    "eleventh",
    "twelfth",
    *(f"{stem}teenth" for stem in re.findall(r"\w+", "thir four fif six seven eigh nine")),
)
TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
ORDINALS = (
    {word: str(number) for number, word in enumerate((*UNITS, *TEENS), 1)}
    | {f"{word[:-1]}ieth": str(10 * tens) for tens, word in enumerate(TENS, 2)}
    | {roman: str(n) for n in range(2, 40) if len(roman := "x" * (n // 10) + ROMAN_UNITS[n % 10]) > 1}
    | _groups(
        "1 ier premier premiere primo prima primero primera primeiro primeira erste eerste первая первыи,"
        "2 deuxieme secondo seconda segundo segunda zweite tweede вторая второи,"
        "3 troisieme terzo terza tercero tercera terceiro terceira dritte derde третья третии,"
        "4 quatrieme quarto quarta cuarto cuarta vierte vierde четвертая четвертыи,"
        "5 cinquieme quinto quinta funfte vijfde пятая пятыи"
    )
)
# Streets are named after dates, in words or in digits.
MONTHS = (
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre enero febrero "
    "abril mayo junio julio septiembre octubre noviembre diciembre janeiro fevereiro marco maio junho julho setembro "
    "outubro novembro dezembro janvier fevrier mars avril mai juin juillet aout septembre octobre decembre"
)
DAYS = _groups(
    "2 due dos dois deux, 3 tre tres trois, 4 quattro cuatro quatro quatre, 5 cinque cinco cinq, 6 sei seis six,"
    "7 sette siete sete sept, 8 otto ocho oito huit, 9 nove nueve neuf, 10 dieci diez dez dix, 11 undici once onze,"
    "12 dodici doce doze douze, 13 tredici trece treze treize, 14 quattordici catorce catorze quatorze,"
    "15 quindici quince quinze, 16 sedici dieciseis seize, 20 venti veinte vinte vingt, 22 ventidue veintidos,"
    "24 ventiquattro veinticuatro, 25 venticinque veinticinco, 30 trenta treinta trinta trente"
)
SHORT_FORMS = STREET_TYPES | COMPASS | TITLES | ORDINALS

LITTLE_WORDS = frozenset(re.findall(r"\w+", "the of and de des del della d da das do dos du di l la las le les el et"))
QUALIFIERS = re.compile(
    "old|new|little|great|upper|lower|n[ou]+v[aoe]|nuev[ao]|velh[ao]|vecchi[ao]|viej[ao]|vieu?x|vieille|alt[ao]|baix[ao]"
    "|alter?|neuer?|kleiner?|grosser?|oude|nieuwe|gammel|ny|star[ay]|now[ay]"
    "|grande?|petite?|(?:нов|стар|мал|больш|верхн|нижн|средн)[аяыио][яи]"
)
"""Leaving one of these out of a street's name gives another street."""
