from datetime import date, datetime, time, timedelta

import pandas as pd
import pytest
import xlsxwriter

import navplanner as nav
from navplanner.streets.inputs.deliveries import read_deliveries
from navplanner.streets.inputs.vehicles import Shift, read_vehicles

AT = {"lat": 43.73, "lon": 7.42}


def hours(count):
    return None if count is None else timedelta(hours=count)


def read(*rows, **options):
    return read_deliveries([AT, *(AT | row for row in rows)], **options)


@pytest.mark.parametrize(
    ("cell", "hour"),
    [
        *((cell, 9) for cell in ("9:00", "09:00:00", "9am", "9 A.M.", "0900", 900, 9, "9h", "9.00", "9 Uhr", 0.375)),
        *((cell, 14.5) for cell in ("2:30 PM", "14h30", "1430", time(14, 30), datetime(1899, 12, 30, 14, 30))),
        ("0,375", 9), ("12am", 0), ("12 pm", 12), ("noon", 12), (hours(9), 9), ("", None), ("-", None), (pd.NaT, None),
    ],
)  # fmt: skip
def test_a_time_of_day(cell, hour):
    assert read({"opens": cell}).windows[1] == (hours(hour), None)


@pytest.mark.parametrize(
    ("cell", "opens", "closes"),
    [
        ("09:00-12:00", 9, 12), ("9 – 12", 9, 12), ("9am to 1pm", 9, 13), ("2-4pm", 14, 16), ("9-5pm", 9, 17),
        ("11-12pm", 11, 12), ("0900-1200", 9, 12), ("22:00-02:00", 22, 26), ("18:00-00:00", 18, 24),
        ("before 12", None, 12), ("from 14:00", 14, None), ("14:00-", 14, None), ("any time", None, None),
        ("von 8 bis 12 Uhr", 8, 12), ("zwischen 8 und 12", 8, 12), ("vor 12 Uhr", None, 12), ("nach 14:00", 14, None),
        ("de 8h à 12h30", 8, 12.5), ("entre 8h et 12h", 8, 12), ("avant 12h", None, 12), ("après 14h", 14, None),
        ("à partir de 14h", 14, None), ("jusqu'à 12h", None, 12), ("between 9 and 12", 9, 12), ("from 9 to 12", 9, 12),
    ],
)  # fmt: skip
def test_a_window_in_one_cell(cell, opens, closes):
    assert read({"Time window": cell}).windows[1] == (hours(opens), hours(closes))


@pytest.mark.parametrize(
    "titles",
    [
        ("Heure de début", "Heure de fin", "Temps d'arrêt", "Nombre de colis"),
        ("Début du créneau", "Fin du créneau", "Durée de service (min)", "Poids total en kg"),
        ("Lieferzeit von", "Lieferzeit bis", "Abladezeit", "Bruttogewicht"),
        ("Anlieferung ab", "Späteste Ankunft", "Aufenthalt", "Anzahl Paletten"),
        ("Earliest delivery time", "Latest delivery time", "Drop time", "Qty"),
        ("Start window", "End window", "Dwell", "Load"),
    ],
)
def test_the_titles_of_an_order_sheet(titles):
    deliveries = read(dict(zip(titles, ("9:00", "12:00", 10, 3), strict=True)), capacity=5)
    assert (deliveries.windows[1], deliveries.service_s[1], deliveries.load[1]) == ((hours(9), hours(12)), 600, 3)


@pytest.mark.parametrize(
    ("title", "cell", "minutes"),
    [
        ("service_min", 15, 15), ("Service time", "15 min", 15), ("Service (h)", "1,5", 90), ("service_s", 90, 1.5),
        ("Stop duration", "0:15", 15), ("Dwell", "1h30", 90), ("serviceTime", time(0, 20), 20),
        ("Duration", "2 h", 120),
        ("Service time in minutes", hours(0.5), 30), ("Service", "Express", 0), ("duration_s", 300, 0),
    ],
)  # fmt: skip
def test_a_service_time(title, cell, minutes):
    assert read({title: cell}).service_s[1] == 60 * minutes


@pytest.mark.parametrize(
    ("rows", "capacity", "share"),
    [
        ([{"Demand": "1,5"}], 3, 0.5), ([{"Weight (kg)": 600}], "1.2 t", 0.5), ([{"load": "600 kg"}], 1200, 0.5),
        ([{"load": "0.6 t"}, {"load": "20 kg"}], "1200 kg", 0.5), ([{"weight": 600}], "1200kg", 0.5),
        ([{"kg": 600, "Pallets": 1}], "4 pallets", 0.25), ([{"Weight_kg": 600, "Pallets": 1}], "1.2t", 0.5),
        ([{"Weight": 600, "Pallets": 1}], "1200 kg", 0.5), ([{"Volume (m³)": 2}], "8000 l", 0.25),
        ([{"load": 1, "weight": 600}], 4, 0.25), ([{"No. of parcels": 3}], 6, 0.5),
    ],
)  # fmt: skip
def test_a_load_is_in_the_unit_of_the_capacity(rows, capacity, share):
    deliveries = read(*rows, capacity=capacity)
    assert deliveries.load[1] / deliveries.capacities[0] == pytest.approx(share)


@pytest.mark.parametrize(
    ("rows", "capacity", "cause"),
    [
        ([{"opens": 9.5}], None, "decimal hours"), ([{"opens": "25:00"}], None, "no time of day"),
        ([{"opens": "9:00", "closes": "5:00"}], None, "24-hour clock"), ([{"window": "9-12, 14-17"}], None, "several"),
        ([{"window": "9:00"}], None, "no window"), ([{"opens": 9, "Earliest": 8}], None, "could each"),
        ([{"opens": 9, "window": "8-9"}], None, "could each"), ([{"opens 1": 9, "opens 2": 14}], None, "could each"),
        ([{"service": "15:00"}], None, "hours or minutes"), ([{"service": "3 kg"}], None, "no length of time"),
        ([{"service_min": "quick"}], None, "no number"), ([{"load": "1,000"}], 9, "1000 or 1"),
        ([{"load": -2}], 9, "0 or more"), ([{"weight": 5, "pallets": 1}], 9, "could each"),
        ([{"load": "5 kg"}, {"load": "2 pallets"}], 9, "one measure"), ([{"load": "5 kg"}], "2 m3", "one measure"),
        ([{"load": "5 kg"}, {"load": "1 t"}], 9, "give the capacity a unit"), ([{"load": 5}], "2 t", "has no unit"),
        ([{}], "2 t", "no column gives the loads"), ([{"load": 1}], "1,200", "thousands"),
        ([{"load": 1}], 0, "above 0"),
    ],
)  # fmt: skip
def test_what_is_unclear_is_refused_with_its_cause(rows, capacity, cause):
    with pytest.raises(nav.BadInput, match=cause):
        read(*rows, capacity=capacity)


@pytest.mark.parametrize("given", [lambda file: file, nav.read_stops, pd.read_csv])
def test_all_the_bad_rows_are_named_at_once(tmp_path, given):
    file = tmp_path / "orders.csv"
    file.write_text("lat,lon,opens,service,load\n1,2,,,\n1,2,soon,5,1\n1,2,9:00,-5,1\n1,2,9:00,5,heavy\n")
    with pytest.raises(nav.BadInput, match=r"(?s)3 problems.*(line 3|Row 1).*soon.*-5.*(line 5|Row 3).*heavy"):
        read_deliveries(given(file), capacity=5)


def test_a_workbook_has_times_as_cells(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "orders.xlsx") as book:
        sheet, clock = book.add_worksheet(), book.add_format({"num_format": "hh:mm"})
        sheet.write_row(0, 0, ["lat", "lon", "From", "To", "Service", "Order"])
        for row in (1, 2):
            sheet.write_row(row, 0, [43.73, 7.42])
            sheet.write_row(row, 2, [9 / 24, 12.5 / 24, 10 / 1440], clock)
            sheet.write(row, 5, 1000 + row)
    for given in (tmp_path / "orders.xlsx", nav.read_stops(tmp_path / "orders.xlsx")):
        deliveries = read_deliveries(given)
        assert (deliveries.windows[1], deliveries.service_s[1]) == ((hours(9), hours(12.5)), 600)
        assert repr(dict(deliveries.columns)["Order"][1]) == "1002"


@pytest.mark.parametrize(
    ("rows", "capacity", "said"),
    [
        ([{"Kundenwunsch": "9:00-12:00"}], None, 'does not heed "Kundenwunsch"'),
        ([{"load": 1, "weight": 5}], 9, 'does not heed "weight"'),
        ([{"load": 1}], None, "No capacity"),
        ([{"Rampe (Min.)": 15}], None, 'does not heed "Rampe (Min.)"'),
        ([{"Datum": "01.03.2027"}, {"Datum": "02.03.2027"}], None, '"Datum" has 2 different values'),
        ([{"load": 1}, {"load": "n/a"}, {"load": ""}], 9, 'no "load" takes up none of the capacity'),
        ([{"Delivery date": "03/04/2027"}], None, 'does not heed "Delivery date"'),
        ([{"Delivery date": "9999-12-31"}], None, 'does not heed "Delivery date"'),
        ([{"Delivery date": "03/04/2027 9:00"}, {"Delivery date": "03/04/2027 9:30"}], None, "does not heed"),
        ([{"Delivery date": "2027-03-01 09:00"}], None, "but not its times"),
        ([{"Liefertermin": "09:00"}, {"Liefertermin": "10:00"}], None, 'does not heed "Liefertermin"'),
        ([{}], 9, "each stop counts as 1"),
    ],
)
def test_what_is_left_out_is_said(rows, capacity, said, caplog):
    read(*rows, capacity=capacity)
    assert said in caplog.text


def test_deliveries_for_several_days_are_refused():
    with pytest.raises(nav.BadInput, match="several days, such as 2027-03-01 and 2027-03-02"):
        read({"Lieferdatum": "01.03.2027"}, {"Lieferdatum": "02.03.2027"})


def test_a_second_day_is_found_behind_many_times_of_the_first():
    moments = [*(f"2027-03-01 09:{minute:02}" for minute in range(60)), "2027-03-02 09:00"]
    with pytest.raises(nav.BadInput, match="several days"):
        read(*({"Delivery date": moment} for moment in moments))


@pytest.mark.parametrize("cell", ["2027-03-01T00:00:00+01:00", "2027-03-01 20:00-08:00", "1 March 2027, 9:00 PM"])
def test_the_day_of_delivery_is_the_one_written(cell):
    assert read({"Delivery date": cell}).day == date(2027, 3, 1)


def test_a_window_is_no_label(tmp_path):
    (tmp_path / "orders.csv").write_text("lat,lon,opens,firm\n1,2,09:00,Bakery\n")
    assert nav.read_stops(tmp_path / "orders.csv")[0].label == "Bakery"


@pytest.mark.parametrize(
    ("given", "shift"),
    [
        *((given, Shift(length=hours(7.5))) for given in (7.5, "7.5h", "7h30", "450 min", hours(7.5))),
        *((given, Shift(end=hours(17))) for given in ("17:00", "5pm", time(17))),
        ("22:00-06:00", Shift(hours(22), hours(30))),
    ],
)
def test_a_shift(given, shift):
    assert read_vehicles(2, None, given)[1] == [shift, shift]


@pytest.mark.parametrize(
    ("vehicles", "cause"),
    [
        ((0, None, None), "1 to 1,000"), ((2.5, None, None), "1 to 1,000"), ((10**9, None, None), "1 to 1,000"),
        ((3, [5, 6], None), "2 capacities for 3"), ((1, None, "8:00"), "a length or an end"),
        ((1, None, 480), "needs a unit"), ((1, None, "late"), "no shift"), ((1, None, -1), "between"),
        ((2, [], None), "0 capacities"),
    ],
)  # fmt: skip
def test_unclear_vehicles_are_refused(vehicles, cause):
    with pytest.raises(nav.BadInput, match=cause):
        read_vehicles(*vehicles)
