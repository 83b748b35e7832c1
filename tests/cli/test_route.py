import csv
import io
import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

from fr_trajet.cli import app

TRIP = "Je veux aller de Caen à Dijon demain"
ROUND_TRIP = "Je veux aller de Caen au Mans demain, retour vendredi"


def test_the_board(trajet, trains):
    result = trajet("route", TRIP, *trains)
    assert result.exit_code == 0
    assert result.stdout.startswith("Wednesday 11 February 2026\n\n10:00 → 15:30  5 h 30, 1 change\n")


def test_json_and_now_with_no_date_in_the_sentence(trajet, trains):
    answer = json.loads(trajet("route", "Je veux aller de Caen à Dijon", "--json", *trains).stdout)
    assert answer["trip"]["arrival"]["town"] == "Dijon"
    assert answer["journeys"][0]["departure"] == "2026-02-10T10:00:00+01:00"
    assert [leg["number"] for leg in answer["journeys"][0]["legs"]] == ["101", "202"]


def test_the_way_back(trajet, trains):
    assert "\nReturn\n\nFriday 13 February 2026\n\n18:00 → 19:45" in trajet("route", ROUND_TRIP, *trains).stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Je veux aller de Dijon à Caen demain", "No journey from Dijon to Caen"),
        ("Je veux aller de Caen à Dijon le 3 mars", "2026-02-13"),
        ("Je veux un train pour Dijon", "D'où partez-vous ?"),
        ("Quel temps fait-il aujourd'hui ?", "does not ask for a journey"),
    ],
)
def test_no_train_is_a_message_and_a_failure(trajet, trains, text, message):
    result, as_json = trajet("route", text, *trains), trajet("route", text, "--json", *trains)
    assert (result.exit_code, result.stdout, as_json.exit_code) == (1, "", 1)
    assert message in result.stderr
    assert json.loads(as_json.stdout)["journeys"] == []


def test_a_broken_feed_is_named_with_its_line(trajet, trains, feed):
    (feed / "calendar_dates.txt").write_text("service_id,date,exception_type\nS,demain,1")
    result = trajet("route", TRIP, *trains)
    assert result.exit_code == 1 and "calendar_dates.txt" in result.stderr and "line 2" in result.stderr


def test_offline_it_says_how_to_pass_a_feed(trajet):
    assert "--gtfs FEED.zip" in trajet("route", TRIP).stderr


def test_a_batch_gets_the_journeys_of_route(trajet, trains):
    result = trajet("batch", "-", "--route", *trains, input=f"{TRIP}\nJe veux un train pour Dijon\nMerci beaucoup")
    routed, open_trip, thanks = map(json.loads, result.stdout.splitlines())
    assert routed["journeys"] == json.loads(trajet("route", TRIP, "--json", *trains).stdout)["journeys"] != []
    assert (open_trip["journeys"], thanks["journeys"], result.exit_code) == ([], [], 0)
    assert "D'où partez-vous ?" in open_trip["no_journey"]


def test_a_batch_fails_on_a_date_outside_the_feed(trajet, trains):
    result = trajet("batch", "-", "--route", *trains, input="Je veux aller de Caen à Dijon le 3 mars")
    assert result.exit_code == 1 and "2026-02-13" in json.loads(result.stdout)["error"]


def test_csv_gets_the_best_journey(trajet, trains):
    [row] = csv.DictReader(io.StringIO(trajet("batch", "-", "--route", "--to", "csv", *trains, input=TRIP).stdout))
    assert (row["journey_arrival"], row["journey_changes"]) == ("2026-02-11T15:30:00+01:00", "1")
    assert (row["journey_steps"], row["no_journey"]) == ("Le Mans", "")


@pytest.mark.parametrize("jobs", [1, 2])
def test_orders_get_the_stations_where_one_changes(trajet, trains, jobs):
    orders = {
        f"1,{TRIP}": "1,Caen,Le Mans,Dijon",
        "2,Je veux aller de Caen au Mans": "2,Caen,Le Mans",
        "3,Je veux aller de Dijon à Caen": "3,NO_ROUTE,",
        "4,Je veux un train pour Dijon": "4,INVALID,",
        "5,Quel temps fait-il aujourd'hui ?": "5,NOT_TRIP,",
    }
    formats = ["--from", "orders", "--to", "orders"]
    result = trajet("batch", "-", *formats, "--route", "--jobs", jobs, *trains, input="\n".join(orders))
    assert result.stdout.splitlines() == list(orders.values())


def test_the_board_on_a_windows_console(trains):
    result = CliRunner(charset="cp1252").invoke(app, ["route", TRIP, *trains])
    assert "10:00 -> 15:30" in result.stdout


def test_refresh_falls_back_on_the_old_copy_and_says_why(trajet, feed, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("publisher")
    published = Path(shutil.make_archive(folder / "feed", "zip", feed))
    monkeypatch.setenv("TRAJET_GTFS_URL", published.as_uri())
    words = "route", TRIP, "--now", "2026-02-10T09:30"
    board = trajet(*words).stdout
    published.unlink()
    assert trajet(*words).stderr == ""
    result = trajet(*words, "--refresh")
    assert result.stdout == board != "" and "could not be updated" in result.stderr and "Cause: " in result.stderr


def test_chat_talks_until_a_train_is_chosen(trajet, trains):
    lines = "de Caen\nplutôt vendredi\nle premier\nnever read\n"
    result = trajet("chat", "Je veux un train pour Dijon demain", *trains, input=lines)
    assert result.exit_code == 0
    assert "D'où partez-vous ?" in result.stderr.splitlines()[0]
    assert "Vous avez choisi le train de 10h00 du vendredi 13 février" in result.stderr.splitlines()[-1]
    assert result.stdout.count("Friday 13 February 2026\n\n10:00 → 15:30") == 2


def test_chat_ends_with_its_input(trajet, trains):
    result = trajet("chat", *trains, input="")
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "Où voulez-vous aller ?\n")
