import unicodedata
import zipfile

import pytest

from fr_trajet import TrajetError
from fr_trajet.gazetteer import Entry, Gazetteer, Resolver, read_places

CSV = """name,town,uic,latitude,longitude,aliases
Sète Écluse,Sète,1,43.41,3.69,Le Môle|Quai Nord
Sète Plage,Sète,2,43.39,3.66,
Œuilly,,3,49.07,3.79,
"""
STOPS = """stop_id,stop_name,stop_lat,stop_lon,location_type,parent_station
StopArea:OCE87471003,Rennes,48.10,-1.67,1,
StopPoint:1,Rennes quai 1,48.10,-1.67,0,StopArea:OCE87471003
B,Bullfrog,36.88,-116.81,,
"""
FRENCH_CSV = CSV.replace(",", ";").replace(".", ",").replace("name;town", "Nom;Ville")


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        CSV.encode("utf-8-sig"),
        CSV.replace(",", "\t").encode("utf-16"),
        FRENCH_CSV.replace("\n", "\r\n").encode("cp1252"),
        f"Nos arrêts;;;;;\n\n{FRENCH_CSV};;;;;\n".encode(),
        CSV.replace("\n", "\n\n,,\n").encode(),
        unicodedata.normalize("NFD", CSV).encode(),
        CSV.replace(" ", "\xa0").replace(",", "\u202f,").encode(),
    ],
    ids=["plain", "bom", "tabs", "excel", "title", "blank rows", "decomposed accents", "no-break spaces"],
)
def test_a_csv_as_people_save_it(tmp_path, data):
    (tmp_path / "places.csv").write_bytes(data)
    resolve = Resolver(read_places(tmp_path / "places.csv")).resolve
    assert [station.uic for station in resolve("sete").stations] == ["1", "2"]
    assert (resolve("le mole").station, resolve("le mole").latitude) == ("Sète Écluse", 43.41)
    assert (resolve("Oeuily").status, resolve("Oeuily").town) == ("resolved", "Œuilly")
    assert resolve("Paris").status == "unknown"


@pytest.mark.parametrize("codes", ["87\xa0471\xa0003;2\xa0565", "87.471.003;2565", "87471003.0;2565.0"])
def test_codes_that_a_spreadsheet_took_for_numbers(tmp_path, codes):
    (tmp_path / "places.csv").write_text(f"nom;uic;insee\nŒuilly;{codes}\n", "utf-8")
    assert {entry.code for entry in read_places(tmp_path / "places.csv")} == {"87471003", "02565"}


@pytest.mark.parametrize("source", ["feed.zip", ".", "stops.txt"])
def test_the_stops_of_a_feed(tmp_path, source):
    (tmp_path / "stops.txt").write_text(STOPS)
    with zipfile.ZipFile(tmp_path / "feed.zip", "w") as feed:
        feed.writestr("gtfs/stops.txt", STOPS)
    resolve = Resolver(read_places(tmp_path / source)).resolve
    assert [[station.uic for station in resolve(name).stations] for name in ("Rennes", "Bulfrog")] == [
        ["87471003"],
        ["B"],
    ]


def test_a_list_joins_the_towns_and_stations_of_its_base(tmp_path):
    town = Entry("insee:35238", "town", "Rennes", code="35238", department="35", latitude=48.1, longitude=-1.7)
    base = Gazetteer.from_entries([town, Entry("uic:87471003", "station", "Rennes", town.id, "87471003")])
    (tmp_path / "places.csv").write_text("nom,ville,uic\nLa Grande Gare,,87471003\nDépôt,Rennes,9\n", "utf-8")
    resolve = Resolver(read_places(tmp_path / "places.csv", base)).resolve
    assert resolve("la grande gare").id == "uic:87471003"
    assert resolve("depot").insee == "35238"
    assert [station.uic for station in resolve("Rennes").stations] == ["87471003", "9"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name\n", "lists no place"),
        ("a,b\n1,2\n", "header"),
        ("name,lat,lon\nA,nord,2\n", "line 2: 'nord' is no latitude"),
        ("name,lat,lon\nA,48,\n", "line 2 needs both"),
        ("name,uic\nA,1\n,2\n", "line 3 has no name"),
        ('name,town\nA,a\nB,"b\nC,c\n', "line 3: a quote is not closed"),
        ("name,lat,lon\nA,48,5,2,3\n", "line 2 has more cells"),
        ("name,id,lat,lon\nA,1,48,2\nB,1,43,5\n", "'B' has the code '1' of 'A'"),
    ],
)
def test_a_bad_list_names_its_fault(tmp_path, text, message):
    (tmp_path / "places.csv").write_text(text)
    with pytest.raises(TrajetError, match=f"places.csv.*{message}"):
        read_places(tmp_path / "places.csv")


def test_a_missing_file_and_an_archive_with_no_stops(tmp_path):
    with pytest.raises(TrajetError, match="absent"):
        read_places(tmp_path / "absent.csv")
    zipfile.ZipFile(tmp_path / "empty.zip", "w").close()
    with pytest.raises(TrajetError, match="holds no stops"):
        read_places(tmp_path / "empty.zip")


@pytest.mark.parametrize("size", [0, 1, 1_000])
def test_a_damaged_table(resolver, size):
    with pytest.raises(TrajetError, match="damaged"):
        Gazetteer(resolver.gazetteer.to_bytes()[:size])


def test_a_real_feed(shared):
    place = Resolver(read_places(shared / "gtfs" / "tgv_2025-01-22.zip")).resolve("lyon part dieu")
    assert (place.status, place.stations[0].uic) == ("resolved", "87723197")


def test_only_the_names_that_a_list_adds_are_its_own(tmp_path, resolver):
    kept = {"Paris", "Paris Montparnasse", "Saint-Denis"}
    entries = [entry._replace(served_by=()) for entry in resolver.gazetteer if entry.name in kept and entry.code]
    base = Gazetteer.from_entries([each for each in entries if each.kind != "stop"], resolver.gazetteer.departments)
    (tmp_path / "places.csv").write_text("nom,uic,alias\nParis Montparnasse,87391003,Saint-Denis\n", "utf-8")
    own = Resolver(read_places(tmp_path / "places.csv", base))
    assert list(own.own_names.find("de Montparnasse à Saint-Denis")) == [(18, 29)]
    assert (own.resolve("Saint-Denis").status, own.resolve("Saint-Denis").town) == ("resolved", "Paris")
