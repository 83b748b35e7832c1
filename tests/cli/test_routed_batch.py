import csv
import io
import json


def test_orders_tells_a_date_outside_the_feed_from_no_route(trajet, trains):
    lines = "Je veux aller de Caen à Dijon le 20 mars\nJe veux aller de Dijon à Caen"
    result = trajet("batch", "-", "--to", "orders", "--route", *trains, input=lines)
    assert (result.stdout, result.exit_code) == ("1,INVALID,\n2,NO_ROUTE,\n", 1)


def test_each_part_is_routed(trajet, trains, two_journeys):
    written = trajet("batch", "-", "--to", "csv", "--route", *trains, input=two_journeys).stdout
    [row] = csv.DictReader(io.StringIO(written))
    first, second = json.loads(row["parts"])
    assert (first["journey_steps"], first["journey_arrival"]) == ("Le Mans", "2026-02-10T15:30:00+01:00")
    assert "journey_arrival" not in second and "Metz" in second["no_journey"]
    assert (
        trajet("batch", "-", "--to", "orders", "--route", *trains, input=two_journeys).stdout
        == "1,Caen,Le Mans,Dijon\n"
    )


def test_a_table_has_the_stations_and_the_notes_of_a_journey(trajet, trains):
    lines = "Je veux un train direct de Caen à Dijon\ndéparts de Caen"
    written = trajet("batch", "-", "--to", "csv", "--route", *trains, input=lines).stdout
    journey, board = csv.DictReader(io.StringIO(written))
    assert (journey["journey_from"], journey["journey_to"]) == ("Caen", "Dijon")
    assert "pas trouvé de train direct" in journey["journey_notes"]
    assert (board["journey_departure"], board["question"]) == ("", "Où allez-vous ?")
