"""What the title of a column of stops means, in the languages and programs that people use."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from navplanner.streets.places.words import fold

FOUND_TITLES = (
    "found_name", "found_kind", "found_town", "found_precision", "found_note", "found_lat", "found_lon",
    "found_for", "found_problem",
)  # fmt: skip
"""The columns that locating a sheet adds. Where the user has taken one of these titles, all end in _2, and so on."""
FOUND_TITLE = re.compile(rf"({'|'.join(FOUND_TITLES)})(_\d+)?", re.IGNORECASE)

_LAT = "lat, latitude, latitud, latitudine, breite, breitengrad, breedtegraad, 纬度, 緯度, 위도, широта"
_LON = (
    "lon, lng, long, longitude, longitud, longitudine, länge, längengrad, lengtegraad, 经度, 経度, 經度, 경도, долгота"
)
_AXIS = "point {0}, {0} coord, {0} coordinate, coord {0}, {0} koordinate, coordenada {0}, {0} wgs84, centroid {0}; {0}"
_LINE = (
    "address {0}, address line {0}, addr {0}, addr line {0}, street {0}, street address {0}, line {0}, add {0}, "
    "adresse {0}, adresse ligne {0}, adresszeile {0}, dirección {0}, indirizzo {0}, endereço {0}, adres {0}, "
    "地址 {0}, 住所 {0}"
)


def _pairs(firsts: str, seconds: str) -> str:
    return ", ".join(f"{first} {second}" for first in firsts.split(", ") for second in seconds.split(", "))


# Where several columns play one role, those before a semicolon win over those after it.
TITLES = {
    "lat": f"decimal latitude; {_LAT}",
    "lon": f"decimal longitude; {_LON}",
    "y": _AXIS.format("y"),
    "x": _AXIS.format("x"),
    "projected": "easting, northing, rechtswert, hochwert, utm x, utm y",
    "geometry": "geometry; wkt, geom, the geom, wkt geom, geometry wkt, wkt geometry, geometrie, geometria; shape",
    "lon_lat": _pairs(_LON, _LAT),
    "lat_lon": f"{_pairs(_LAT, _LON)}, coordinate, coordinates, coords, gps, gps coordinates, koordinaten, "
    "coordonnées, coordenadas, координаты, 坐标",
    "address": "address, full address, street address, addr, addr full, adress, adresse, anschrift, "
    "straße und hausnummer, straße hausnummer, straße nr, street and number, adresse postale, "
    "dirección, domicilio, indirizzo, endereço, morada, adres, osoite, katuosoite, lähiosoite, gatuadress, адрес, "
    "gateadresse, besøksadresse, besöksadress, postadress, postadresse, adresa, ulica i numer, ulice a číslo, cím, "
    "address 1 2, address 1 and 2, address lines, "
    f"地址, 详细地址, 收货地址, 住所, 所在地, 주소, العنوان, {_LINE.format(1)}",
    "address_2": _LINE.format(2) + ", complément d'adresse, adresszusatz",
    "address_3": _LINE.format(3),
    "place": "place, places, place name, location, locations, point, points, position, standort, lieu, lugar, luogo, "
    "место, 地点",
    "street": "street, street name, st name, addr street, road, road name, thoroughfare, straße, str, straßenname, "
    "rue, voie, nom de rue, nom voie, nom de la voie, libellé voie, calle, via, nombre de la vía, rua, logradouro, "
    "straat, straatnaam, katu, gata, gatunamn, gate name, gatenavn, vej, vejnavn, gade, vei, veinavn, utca, "
    "ulica, ulice, sokak, улица, вулиця, "
    "街道, 道路, 路名, 도로명",
    "street_prefix": "predir, pre direction, street prefix, street direction, type de voie, type voie, tipo de vía, "
    "tipo vía, tipo de logradouro",
    "street_suffix": "street type, street suffix, st type",
    "street_quadrant": "postdir, post direction, quadrant",
    "number": "house number, house no, house nr, house num, house, street number, street no, street num, st no, "
    "st num, address number, building number, building no, door number, door no, civic number, addr housenumber, hnr, "
    "hausnummer, haus nr, numéro de rue, numéro de voie, numéro voie, número exterior, civico, numero civico, "
    "n civico, huisnummer, huisnr, husnummer, husnr, talonumero, nr domu, numer domu, дом, номер дома, "
    "gatunummer, gatunr, nr budynku, numer budynku, číslo popisné, číslo domu, č p, házszám, "
    "будинок, 门牌, 门牌号, 番地",
    "some_number": "building, bldg; number, no, nr, num, n, nummer, numero, nro, numer, číslo, номер",
    "number_suffix": "number suffix, house number suffix, house letter, hausnummerzusatz, toevoeging, huisletter, "
    "huisnummertoevoeging, zusatz, husbogstav, indice de répétition",
    "block": "корпус, корп",
    "structure": "строение",
    "unit": "unit, unit number, unit no, addr unit, apt, apt no, apt number, apartment, apartment number, flat, "
    "flat no, flat number, suite, wohnung, appartement, piso, apartamento, interno, complemento, asunto, квартира, кв, "
    "nr lokalu, numer lokalu, nr mieszkania, lejlighed, leilighet, lägenhet",
    "postcode": "postcode, postal code, zip, zip code, zip 5, zip postal code, postal, addr postcode, pin code, "
    "eircode, plz, postleitzahl, code postal, cp, npa, código postal, cap, codice postale, cep, postinumero, "
    "p code, post no, postinro, irányítószám, poštovní směrovací číslo, "
    "postnummer, postnr, kod pocztowy, psč, posta kodu, индекс, почтовый индекс, 邮编, 邮政编码, 郵便番号, 우편번호",
    "town": "city, town, city name, town name, post town, postal city, addr city, city state, city state zip, ort, "
    "stadt, wohnort, plz ort, ville, commune, nom commune, localité, ciudad, localidad, población, municipio, città, "
    "comune, località, cidade, localidade, plaats, woonplaats, stad, postort, poststed, kaupunki, postitoimipaikka, "
    "miasto, miejscowość, město, obec, şehir, город, населённый пункт, місто, 城市, 市, 市区町村, 도시, المدينة; "
    "by, bynavn, postby, postnr by, postnr og by, postdistrikt, sted, paikkakunta, mesto, város, település; "
    "municipality, village, locality, gemeinde, gemeente, kunta, kommune, kommun, gmina, concelho",
    "district": "suburb, suburb town, town suburb, borough, boro, boro name, borough name, addr suburb, stadtteil, "
    "ortsteil, bydel, stadsdel, kaupunginosa, dzielnica, část obce, městská část, frazione, barrio, colonia, bairro",
    "region": "state, province, state province, state code, province code, state name, addr state, st, prov, "
    "bundesland, kanton, provincia, estado, uf, provincie, область, регион, 省, 省份, 都道府県; "
    "region, county, département, regione, województwo, län, fylke",
    "country": "country, country name, country code, addr country, land, pays, país, paese, nazione, maa, kraj, "
    "страна, 国家, 国",
    "name": "name, names, label, labels, nom, nome, nombre, naam, nimi, namn, navn, nazwa, "
    "název, bezeichnung, название, "
    "наименование, имя, 名称, 名前, 이름; title, stop, stops, site, location name, "
    "customer, kunde, client, cliente, klant",
    "id": "id; osm, osm id; fid, objectid",
}
# Words that say whose address it is. After any other, as in "New Address" or "Kansas City", a title may be a stop.
OWNER = re.compile(
    "addr|address|billing|bill(?:to)?|business|client|company|contact|customer|deliver(?:y|to)|dest|destination|"
    "dropoff|facility|from|home|location|mailing|order|origin|package|patient|physical|pickup|place|postal|property|"
    "recipient|school|service|ship(?:ping|to)?|site|stop|store|supplier|to|vendor|venue|work|收货|客户"
)
SHIPPING, BILLING = "shipping", "billing"
# The words for one owner.
SAME_OWNER = {
    SHIPPING: "ship(?:ping)?(?:to)?|deliver(?:y|to)|recipient|consignee|liefer(?:ung)?|versand|leverings?|leverans|"
    "toimitus|aflever|bezorg|(?:de)?livraison|(?:de)?(?:envio|entrega)|(?:di)?(?:spedizione|consegna)|dostawy|"
    "dorucovaci|dodaci|доставки|收货",
    BILLING: "bill(?:ing)?(?:to)?|invoice|payment|rechnungs?|faktura|fakturerings|laskutus|factuur|(?:de)?facturation|"
    "(?:de)?facturacion|(?:di)?fatturazione|fakturacni",
}
_TRADE = "|".join(SAME_OWNER.values())
# "SHIPCITY", "Lieferort"
GLUED_OWNER = re.compile(f"({_TRADE}|cust(?:omer)?|site|kunden)(.+)")
# "City (Shipping)", "Ville de livraison"
OWNER_LAST = re.compile(rf"(.+?) ({_TRADE.replace('(?:de)?', '(?:de )?').replace('(?:di)?', '(?:di )?')}|pickup)")
# "CITY_NM", "City of residence"
SOME_TOWN = re.compile(r"(?:city|town)(?:\d| (?!code|id|no|limit|pop|size|type|flag|tax|fee|dist|lat|lon|lng))")
NO_PLACE = re.compile(r"\b(?:e?mail|ip|mac|web|website|url|wallet|verbatim)\b")
ONLY_ALONE = ("x", "y", "some_number", "place", "geometry", "projected")
# "Created By" is no Danish town.
ALSO_ENGLISH = ("by",)
REMARK = re.compile(r"[(\[（].*")
ANGLE_UNIT = re.compile(r"(?: (?:in|deg|degrees|decimal|dd|wgs ?84|[nexy]))+$")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
OWNED_RANK = 10


class Title(NamedTuple):
    role: str
    rank: int = 0
    """The lowest wins."""
    owner: str = ""
    """The "delivery" of "Delivery City"."""
    is_sure: bool = True


def ranked_titles(by_role: Mapping[str, str]) -> Iterator[tuple[str, str, int]]:
    """(its key, its role, its rank) of each title. Commas part a role's titles, and semicolons their ranks."""
    for role, ranks in by_role.items():
        for rank, titles in enumerate(ranks.split(";")):
            yield from ((fold(title).replace(" ", ""), role, rank) for title in titles.split(","))


KNOWN = {key: Title(role, rank) for key, role, rank in ranked_titles(TITLES)}


@lru_cache(maxsize=4096)
def meaning(title: str) -> Title | None:
    # A cell that still holds a delimiter was split by the wrong one.
    if len(title) > 80 or re.search("[;|\t]", title):
        return None
    if found := FOUND_TITLE.fullmatch(title):
        return Title(found[1].lower(), -int((found[2] or "_1")[1:]))
    text = CAMEL_HUMP.sub(" ", title.removeprefix("# ")).replace("#", " no ")
    plain = REMARK.sub("", text)
    readings = [fold(reading) for reading in (text, plain, re.split("/| or | & ", plain)[0])]
    if "," in plain and not _known(readings[0]):
        return None
    whole = readings[0]
    if (last := OWNER_LAST.fullmatch(whole)) and (owned := _owned(f"{last[2].replace(' ', '')} {last[1]}")):
        return owned
    glued = _glued(whole) if " " not in whole else None
    return glued or next(filter(None, [*map(_known, readings), *map(_owned, readings)]), None)


def _known(folded: str) -> Title | None:
    angle = KNOWN.get(ANGLE_UNIT.sub("", folded).replace(" ", ""))
    return KNOWN.get(folded.replace(" ", "")) or (angle if angle and angle.role in ("lat", "lon") else None)


def _owned(folded: str) -> Title | None:
    words = folded.split()
    for count in range(1, min(len(words), 4)):
        owner, rest = "".join(words[:count]), " ".join(words[count:])
        title = _known(rest)
        if not title or title.role in ONLY_ALONE or NO_PLACE.search(folded) or rest in ALSO_ENGLISH:
            continue
        is_sure = bool(OWNER.fullmatch(owner) or re.fullmatch(_TRADE, owner))
        if is_sure or count == 1 or rest in ("city", "town"):
            # "Store Name" is as good as "Customer".
            rank = 1 if title.role == "name" else OWNED_RANK + title.rank
            if title.role != "name" or not title.rank:
                return Title(title.role, rank, _usual(owner), is_sure)
    some_town = Title("town", 2 * OWNED_RANK, is_sure=False) if SOME_TOWN.match(folded) else None
    return _glued("".join(words)) or some_town


def _glued(word: str) -> Title | None:
    glued = GLUED_OWNER.fullmatch(word)
    title = KNOWN.get(glued[2]) if glued and glued[2] not in ALSO_ENGLISH else None
    if glued and title and title.role in ("address", "address_2", "street", "number", "town", "postcode", "country"):
        return Title(title.role, OWNED_RANK + title.rank, _usual(glued[1]))
    return None


def _usual(owner: str) -> str:
    """The "Address City" is nobody's in particular."""
    usual = (name for name, words in SAME_OWNER.items() if re.fullmatch(words, owner))
    return "" if owner in ("addr", "address") else next(usual, "customer" if owner == "cust" else owner)


def found_columns(titles: list[str]) -> dict[str, int]:
    """The last whole set of added columns, by title. The user may have deleted found_for."""
    sets: dict[int, dict[str, int]] = {}
    for column, title in enumerate(titles):
        if found := FOUND_TITLE.fullmatch(title.strip()):
            sets.setdefault(int((found[2] or "_1")[1:]), {})[found[1].lower()] = column
    last = sets[max(sets)] if sets else {}
    return last if len({*last, "found_for"}) == len(FOUND_TITLES) else {}
