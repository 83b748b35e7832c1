import json

NOW = "2026-02-10T09:30"
REQUEST = "Je voudrais aller de Metz à Lyon demain"
JSON = {"Content-Type": "application/json"}
TWO_JOURNEYS = "Je voudrais aller de Metz à Lyon le 12 février, puis de Nantes à Dijon le 16 février"
STOPS = {
    "Metz": "87192039,49.1098,6.1772",
    "Dijon": "87713040,47.3234,5.0271",
    "Lyon Part Dieu": "87723197,45.7606,4.8594",
    "Nantes": "87481002,47.2173,-1.5420",
}
TRAINS = {
    **{2000 + hour: ("Metz", f"{hour}:00", "Lyon Part Dieu", f"{hour + 4}:25") for hour in range(6, 20, 2)},
    3001: ("Lyon Part Dieu", "18:00", "Metz", "22:30"),
    4001: ("Lyon Part Dieu", "12:30", "Dijon", "14:10"),
    5001: ("Nantes", "8:00", "Dijon", "12:00"),
}


def write_feed(folder, days, trains=TRAINS):
    """Metz to Lyon every two hours from 6:00 to 18:00, one train back, and one on to Dijon after a short change."""
    ids = {name: f"StopArea:OCE{row[:8]}" for name, row in STOPS.items()}
    tables = {
        "agency": ["agency_name,agency_timezone", "Rail,Europe/Paris"],
        "stops": ["stop_id,stop_lat,stop_lon,stop_name", *(f"StopArea:OCE{row},{n}" for n, row in STOPS.items())],
        "routes": ["route_id,route_type", "R,2"],
        "trips": ["trip_id,route_id,service_id,trip_short_name", *(f"T{n},R,S,{n}" for n in trains)],
        "calendar_dates": ["service_id,date,exception_type", *(f"S,{day},1" for day in days)],
        "stop_times": ["trip_id,stop_sequence,stop_id,arrival_time,departure_time"],
    }
    for number, (origin, leaves, end, arrives) in trains.items():
        tables["stop_times"] += [f"T{number},1,{ids[origin]},,{leaves}:00", f"T{number},2,{ids[end]},{arrives}:00,"]
    folder.mkdir(exist_ok=True)
    for name, lines in tables.items():
        (folder / f"{name}.txt").write_text("\n".join(lines))
    return folder


def post(client, path, **body):
    response = client.post(path, content=json.dumps(body), headers=JSON)
    assert response.status_code == 200, response.text
    return response.json()


def refusal(client, path, **body):
    response = client.post(path, content=json.dumps(body), headers=JSON)
    assert response.status_code == 422, response.text
    return response.json()["detail"]


def leaving(answer, key="journeys"):
    """The day of the month and the time of each departure."""
    return [journey["departure"][8:16] for journey in answer[key]]
