"""Which columns give the stop, in files, data frames and dicts alike."""

import io
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pytest
import shapely

import navplanner as nav
from navplanner.streets.inputs.points import listed_points, plain_point

CASES = Path(__file__).parents[2] / "cases" / "places"
HERE = (43.7276, 7.4156)
ROWS = {
    "Name,Street,Number,Unit,Postcode,Town,Region,Country\nA,Mill Lane,9,Apt 2,AB6 8LL,Ashby,Kent,UK":
        "9 Mill Lane, Unit 2, Ashby, Kent, AB6 8LL, UK",
    "Address 1,Address 2,City,State,ZIP Code\n9 Mill Lane,Suite 4,Ashby,MD,21117.0":
        "9 Mill Lane, Suite 4, Ashby, MD, 21117",
    "AddressLine1,AddressLine2,Town/City\n9 Mill Lane,4B,Ashby": "9 Mill Lane, Unit 4B, Ashby",
    "Address Line 1,Address Line 2,Town,City\nThe Barn,Mill Lane,Ashby,York": "The Barn, Mill Lane, Ashby, York",
    "Street Number,Street Name,Street Type,City Name\n12.0,Mill,Ln,Ashby": "12 Mill Ln, Ashby",
    "Kunde,Straße,Nr.,PLZ,Ort\nA,Birkenweg,10e,12345,Ashby": "10e Birkenweg, Ashby, 12345",
    "Nom,N°,Rue,Code postal,Ville,Pays\nA,4,Rue Basse,98000,Monaco,MC": "4 Rue Basse, Monaco, 98000, MC",
    "Dirección,Número,Ciudad,Provincia\nCalle Mayor,7,Lugo,Lugo": "7 Calle Mayor, Lugo, Lugo",
    "Via,Civico,CAP,Comune\nVia Roma,7,10100,Torino": "7 Via Roma, Torino, 10100",
    "Logradouro,Número,Cidade,UF,CEP\nRua A,7,Natal,RN,59000-000": "7 Rua A, Natal, RN, 59000-000",
    "Straat,Huisnummer,Toevoeging,Plaats\nDam,7,b,Edam": "7b Dam, Edam",
    "Osoite,Postinumero,Postitoimipaikka\nKatu 1,100,Helsinki": "Katu 1, Helsinki, 100",
    "Город,Улица,Дом,Корпус,Квартира\nМосква,Арбат,12,2,5": "12 к2 Арбат, Unit 5, Москва",
    "名称,地址,城市\n甲,中山路1号,上海": "中山路1号, 上海",
    "addr:housenumber,addr:street,addr:city\n9,Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Billing City,Ship To Address,Ship To City\nYork,9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Donor Street,Donor City,Sales Region\n9 Mill Lane,Ashby,North": "9 Mill Lane, Ashby",
    "Address,City of residence,Email Address\n9 Mill Lane,Ashby,a@b.c": "9 Mill Lane, Ashby",
    "Address,CITY_NM,City Code\n9 Mill Lane,Ashby,4": "9 Mill Lane, Ashby",
    "Lieferadresse,Lieferort\nBirkenweg 9,Ashby": "Birkenweg 9, Ashby",
    "Navn,Adresse,By,Created By\nB,Smallegade 10,Aarhus,Bo": "Smallegade 10, Aarhus",
    "Address,Created By\n9 Mill Lane,Bo": "9 Mill Lane",
    "Ulica,Nr budynku,Nr lokalu,Miasto\nPolna,5,3,Piaseczno": "5 Polna, Unit 3, Piaseczno",
    "Název,Ulice,Číslo popisné,Obec\nA,Dlouhá,5,Brno": "5 Dlouhá, Brno",
    "DBA,BORO,BUILDING,STREET\nJoes,Brooklyn,12,BROADWAY": "12 BROADWAY, Brooklyn",
    "BORO,Building,Street,City\n3,4,12 Broadway,New York": "12 Broadway, New York",
    "Address,Suburb,City,P/Code\n9 Mill Lane,Ashby,York,2150": "9 Mill Lane, Ashby, York, 2150",
    "Straße,Hausnr.,Zusatz\nBirkenweg,12,A": "12A Birkenweg",
    "Straße,Hausnr.,Zusatz\nBirkenweg,12,Hinterhaus": "12 Birkenweg",
    "Naam,Straat,Huisnummer,Postcode,Plaats\nC,,12,2281CD,": "12, 2281CD",
    "Huisnummer,Toevoeging,Postcode,Plaats\n12,A,2281CD,Rijswijk": "12A, 2281CD, Rijswijk",
    "Order,Address 1&2 (Shipping),City (Shipping)\n1,9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Address 1&2 (Billing),City (Billing),Postcode (Billing),Address 1&2 (Shipping),City (Shipping)\n"
    "1 Long Road,York,2000,9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Billing Street,Billing Address1,Billing City,Shipping Street,Shipping Address1,Shipping Address2,Shipping Zip\n"
    '1 Long Road,1 Long Road,York,"9 Mill Lane, Unit 3",9 Mill Lane,Unit 3,\'2150': "9 Mill Lane, Unit 3, 2150",
    "Address,City,Zip,ShipAddress,ShipCity\n1 Long Road,York,2000,9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Billing Address,City,Delivery Address,City\n1 Long Road,York,9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Address,Billing Address,Billing City\n9 Mill Lane,1 Long Road,York": "9 Mill Lane",
    "Billing Lat,Billing Lon,Shipping Address\n1,2,9 Mill Lane": "9 Mill Lane",
    "Billing Address,Billing City\n1 Long Road,York": "1 Long Road, York",
    "Delivery Address,City\n9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Rechnungsadresse,Rechnungsort,Lieferadresse\nBirkenweg 1,York,Birkenweg 9": "Birkenweg 9",
    "Adresse de facturation,Adresse de livraison,Ville de livraison\n1 Rue A,9 Rue B,Nice": "9 Rue B, Nice",
    "House,Street\nThe Barn,Mill Lane": "The Barn, Mill Lane",
    "Street,No\nRoute 66,5": "5 Route 66",
    "Address,Number\nCorn Market,020 7946 0958": "Corn Market",
    "No.,Address,City\n7,Corn Market,Ashby": "Corn Market, Ashby",
    "No.,Street,City\n7,9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "Address,Quantity,Unit\n9 Mill Lane,4,kg": "9 Mill Lane",
    "Address,Unit,City\n9 Mill Lane,N/A,Ashby": "9 Mill Lane, Ashby",
    "name,city\nCorn Market,Ashby": "Corn Market, Ashby",
    "name,street,city\nCorn Market,,Ashby": "Corn Market, Ashby",
    "place,city\nCorn Market,Ashby": "Corn Market, Ashby",
    "City,Notes\nAshby,ring twice": "Ashby",
    "id,postcode\nK7,AB6 8LL": "AB6 8LL",
    "name,lat,lon,address,city\nA,,,9 Mill Lane,Ashby": "9 Mill Lane, Ashby",
    "name,lat,lon,address\nA,NA,NA,9 Mill Lane": "9 Mill Lane",
    "coordinates,address\n,9 Mill Lane": "9 Mill Lane",
    "WKT,address\nPOINT EMPTY,9 Mill Lane": "9 Mill Lane",
    "address,POINT_X,POINT_Y\nB,7.4156,43.7276": HERE,
    "address,xcoord,ycoord\nB,7.4156,43.7276": HERE,
    "X,Y,address,city\n7.4156,43.7276,B,C": HERE,
    "X,Y,lat,lon\n372000,4842000,43.7276,7.4156": HERE,
    "locality,verbatimLatitude,decimalLatitude,decimalLongitude\nB,44 N,43.7276,7.4156": HERE,
    "WKT,address\nPOINT (7.4156 43.7276),B": HERE,
    "address,geometry\nB,Point Z (7.4156 43.7276 12)": HERE,
    "address,the_geom\nB,SRID=4326;MULTIPOINT((7.4156 43.7276))": HERE,
    'address,location\nB,"(43.7276, 7.4156)"': HERE,
    'address,city\n"43.7276, 7.4156",Monaco': HERE,
}  # fmt: skip


@pytest.mark.parametrize(("text", "point"), ROWS.items())
def test_a_row_gives_one_point_however_it_is_held(written, text, point):
    frame = pd.read_csv(io.StringIO(text))
    assert [stop.point for stop in nav.read_stops(written(text))] == [point]
    assert [each if isinstance(each, str) else tuple(each) for each in listed_points(frame)] == [point]
    assert plain_point(frame.to_dict("records")[0]) == plain_point(frame.iloc[0]) == point


@pytest.mark.parametrize(
    ("name", "stops"),
    [
        ("city-column", [("1", "3 Long Road, Ashby, UT, 84000"), ("2", "5 Mill Lane, Bexley, UT, 84001")]),
        ("city-column-unmapped", [("1", "3 Long Road, Ashby, UT, 84000"), ("2", "9 Mill Lane, Bexley, UT, 84001")]),
        ("split-columns", [("A", "3 Long Road, Ashby"), ("B", "9 Mill Lane, Ashby")]),
        ("point-x-y", [("A", HERE), ("B", (43.748, 7.433))]),
    ],
)
def test_the_cases(name, stops):
    assert [(stop.label, stop.point) for stop in nav.read_stops(CASES / f"{name}.csv")] == stops


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("address,POINT_X,POINT_Y\nB,372400.5,4842800.1", "line 2: .*projected metres.*EPSG:4326"),
        ("WKT\nPOINT (372400 4842800)", "line 2: .*projected metres"),
        ("name,Easting,Northing\nB,372400,4842800", "line 1: .*projected metres"),
        ('name,WKT\nB,"LINESTRING (1 2)"', "not a valid LINESTRING"),
        ("street,house number\nMill Lane,05-Mar", 'house number "05-Mar" is a date'),
        ("street,zip\nMill Lane,2.11E+04", "may have lost digits"),
        ("street,house number,city\n,9,Ashby", "no street"),
        ("address,city\n9 Mill Lane,#REF!", "town is the spreadsheet error #REF!"),
        ("No,Street\n1,Mill Lane\n2,Long Road", "Call it id, or else house number"),
        ("address,Billing City,Shipping City\nA,B,C", "Billing City.*Shipping City"),
        ("lat,lon,pickup address,delivery address\n1,2,A,B\n,,A,B", "^[^\n]*line 3: .*Keep one"),
        ("address,Customer City,Store Zip\nA,B,C", "Customer City.*Store Zip"),
        ("Home Address,Home City,Work Address,Work City\nA,B,C,D", "Home City.*Work City.*Keep one address"),
        ("id,billing_address_1,shipping_address_1,Location\n2,1 Long Road,,Central", "no shipping address"),
        ("address,coordinates\nA,see map", "is not coordinates"),
    ],
)
def test_what_would_be_a_guess_is_refused(written, text, message):
    with pytest.raises(nav.BadInput, match=message):
        nav.read_stops(written(text))


@pytest.mark.parametrize(("title", "point"), [("id", "Mill Lane"), ("house number", "1 Mill Lane")])
def test_the_advice_on_a_column_of_numbers_works(written, title, point):
    assert nav.read_stops(written(f"{title},Street\n1,Mill Lane\n2,Long Road"))[0].point == point


def test_a_frame_reports_all_its_bad_rows():
    with pytest.raises(nav.BadInput, match=r"2 problems:\n  Row 0: The longitude is missing.\n  Row 2: "):
        listed_points(pd.DataFrame({"lat": [1, 2, None], "lon": [None, 2, None]}))


def test_a_row_without_a_geometry_uses_its_address():
    frame = gpd.GeoDataFrame({"address": ["A", "B"], "city": "C"}, geometry=[shapely.Point(HERE[::-1]), None], crs=4326)
    assert list(map(plain_point, listed_points(frame))) == [HERE, "B, C"]


def test_dicts_may_hold_points():
    geometry = {"type": "Point", "coordinates": HERE[::-1]}
    for held in (geometry, {"type": "Feature", "geometry": geometry}, {"location": HERE}):
        assert plain_point(held) == HERE
