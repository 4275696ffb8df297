"""Uses every route of a new home, and fails unless each answer that the API's description has comes, and fits it.

Usage: api_tour.py PORT TOKEN, for a daemon in UTC with a mail server.
"""

import json
import subprocess
import sys

from api_client import PROJECT, Client

YEAR = "from=2025-01-01&to=2026-01-01"
DAY = "from=2025-06-02&to=2025-06-03"
PHOTOS = PROJECT / "samples/photos"

client = Client(int(sys.argv[1]), sys.argv[2])
ask = client.ask


def load(kind: str, *rows: str) -> None:
    for options in ["?dry_run=true", "?decimal_mark=point"]:
        ask(f"POST imports/{kind}{options}", "\n".join(rows).encode())


def add_meter(name: str, **details: str) -> str:
    return ask("POST meters", {"id": name, "details": details}, 201)["key"]


def set_up_house() -> None:
    load(
        "meters",
        "id,building,flat,account,medium,tariff,parent,share",
        "main,Mill,,,water,cold,,use",
        "a,Mill,1,Ann,water,cold,main,",
        "b,Mill,2,Ben,water,cold,main,",
        "empty,Mill,3,,water,cold,main,",
    )
    load("flats", "building,flat,area,persons", "Mill,1,50,2", "Mill,2,70,1", "Mill,3,30,0", "Mill,4,9,0")
    load("accounts", "account,email,language,phone", "Ann,ann@example.org,cs,123")
    load("tariffs", "tariff,item,from,price,per,tax", "cold,Water,2025-01-01,2.5,m3,10")
    load("costs", "building,item,first_day,last_day,amount,key", "Mill,Lift,2025-01-01,2025-12-31,300,area")
    load("payments", "account,date,amount", "Ann,2025-02-01,50")
    first = [f"{meter},2025-01-01,100" for meter in ["main", "a", "b", "empty"]]
    last = ["main,2026-01-01,200", "a,2026-01-01,130", "empty,2026-01-01,101"]
    load("readings", "meter,date,value", *first, "b,2025-07-01,120", *last)


def keep_lists() -> None:
    ask("POST flats", {"flat": "4", "building": "Mill", "name": "4a", "area": "10", "persons": 1})
    ask("DELETE flats?flat=4a&building=Mill")
    ask("POST buildings", {"building": "Mill", "name": "Lane"})
    ask("POST moves", {"flat": "3", "move": {"account": "Cid", "from": "2026-02-01", "persons": 3}})
    ask("POST moves", {"flat": "3", "replaces": "2026-02-01"})
    ask("POST accounts", {"account": "Ben", "details": {"address": "2 Mill Lane"}})
    ask("POST accounts/name", {"account": "Ben", "name": "Bea"})
    ask("POST letterhead", {"sender": "Lane Housing", "currency": "EUR", "decimals": 2, "payment_days": 14})
    ask("POST tariffs", {"price": {"tariff": "cold", "item": "Rent", "price": "3", "per": "month"}})
    ask("POST tariffs", {"replaces": {"tariff": "cold", "item": "Rent"}})
    days = {"first_day": "2025-01-01", "last_day": "2025-12-31"}
    ask("POST costs", {"cost": {"building": "Lane", "item": "Roof", "amount": "90", "key": "equal"} | days})
    ask("POST costs", {"replaces": ask("GET costs?building=Lane")["costs"][-1]})
    ask("POST payments", {"payment": {"account": "Bea", "date": "2025-03-01", "amount": "20"}})
    ask("POST payments", {"replaces": ask("GET payments?account=Bea")["payments"][0]})
    for meter in ask("GET meters")["meters"]:
        ask(f"GET meters/{meter['key']}")
    for name in ["flats", "accounts", "tariffs", "letterhead"]:
        ask(f"GET {name}")


def bill() -> None:
    ask(f"GET statements?{YEAR}")
    ask(f"POST periods?{YEAR}", status=422)
    ask("POST estimates", {"on": "2026-01-01", "meters": ["b", "a"], "note": "nobody home"})
    for name in ["statements", "statements.xlsx", "statements.zip", "balances", "totals", "usage.csv", "usage.xlsx"]:
        ask(f"GET {name}?{YEAR}&building=Lane")
    ask("GET usage?from=2025-02-01&to=2025-04-01&by=month&interpolate=true")
    ask("GET export.csv?meter=a&dialect=spreadsheet")
    ask(f"POST periods?{YEAR}&force=true", status=201)
    load("tariffs", "tariff,item,from,price,per,tax", "cold,Water,2025-01-01,2.6,m3,10")
    ask("GET periods")
    ask(f"GET mail?{YEAR}")
    ask(f"POST mail?{YEAR}&account=Ann")


def be_a_tenant() -> None:
    tenant = ask("POST tokens", {"name": "ann", "access": "account", "account": "Ann"}, 201)["token"]
    for request in ["GET session", "POST session", "DELETE session", "GET round", "GET statements", "GET months"]:
        ask(request, token=tenant)
    ask(f"GET statements.pdf?{YEAR}", token=tenant)
    ask(
        "POST photos?meter=a&value=131",
        (PROJECT / "samples/untaught/IMG_20260105_083000.jpg").read_bytes(),
        201,
        tenant,
    )
    ask("GET tokens", status=403, token=tenant)
    ask("GET tokens")
    ask("DELETE tokens?name=ann")
    ask("GET session", status=401, token=tenant)
    ask(f"DELETE periods?{YEAR}")


def teach_water_meter() -> None:
    """From a photo with a sticker, so that later ones line up poorly enough to become references."""
    sample = PROJECT / "samples/templates/water"
    sticker = ["-tile", "pattern:bricks", "-draw", "rectangle 300,400 760,640"]
    photo = subprocess.check_output(["convert", str(sample / "reference.jpg"), *sticker, "jpg:-"])
    draft = ask("POST drafts", photo, 201)["id"]
    ask(f"POST drafts/{draft}/template", {"template": json.loads((sample / "template.json").read_bytes())}, 201)


def review() -> int:
    """Returns the id of a clear photo's record."""
    add_meter("cellar", template="water", serial="W-2604815")
    ask("POST readings", {"meter": "cellar", "values": {"reading": "480"}, "time": "2025-12-29"}, 201)
    clear = (PHOTOS / "IMG_20260105_081500.jpg").read_bytes()
    record = ask("POST photos?meter=cellar&name=IMG_1.jpg&taken_at=2026-01-05T08:15:00Z", clear, 201)["id"]
    ask("POST photos", clear)
    ask("POST photos", b"no photo", 422)
    for picture in ["photo?side=200", "crop?field=reading&width=200", "original"]:
        ask(f"GET records/{record}/{picture}")
    ask("GET sample?count=5")

    blurred = ask("POST photos", (PHOTOS / "IMG_20260126_081500.jpg").read_bytes(), 201)["id"]
    stamp = ask(f"GET records/{blurred}")["stamp"]
    correction = {"action": "correct", "stamp": stamp, "meter": "yard", "values": {"reading": "490.000"}}
    ask(f"POST records/{blurred}/decisions", correction, 422)
    undo = ask(f"POST records/{blurred}/decisions", correction | {"register": True})["undo"]
    ask(f"POST records/{blurred}/decisions", {"action": "reject", "stamp": stamp}, 409)
    ask(f"POST records/{blurred}/undo", undo)
    # No template fits it, so its record proposes meters.
    ask("POST photos", (PHOTOS / "IMG_20260105_082200.jpg").read_bytes(), 201)
    for flagged in ask("GET records?status=flagged&limit=5&offset=0")["records"]:
        ask(f"GET records/{flagged['id']}")
    ask("GET records/999", status=404)
    ask("GET records?meter=attic", status=400)
    return record


def teach_further(record: int) -> None:
    """Makes the template `press`, whose counter has alarms and services."""
    ask(f"POST records/{record}/decisions", {"action": "accept", "stamp": ask(f"GET records/{record}")["stamp"]})
    template = ask("POST templates/water/drafts", status=201)["template"]
    draft = ask("POST drafts", (PHOTOS / "IMG_20260112_081500.jpg").read_bytes(), 201)["id"]
    ask(f"POST drafts/{draft}/mirror", status=201)
    ask(f"POST records/{record}/reference")
    ask(f"POST records/{record}/drafts", status=201)
    ask("GET templates/water/photo")
    ask(f"GET drafts/{draft}/photo?x=0&y=0")
    ask(f"POST drafts/{draft}/search", {"value": "485.962"})
    counter = template["fields"][0] | {"service_every": 1000}
    heat = {"name": "heat", "kind": "number", "region": counter["region"], "alarm_max": 90}
    template |= {"name": "press", "fields": [counter, heat]}
    ask(f"POST drafts/{draft}/reading", {"template": template})
    ask(f"POST drafts/{draft}/template", {"template": template}, 201)
    ask("GET templates")


def run_a_machine() -> None:
    key = add_meter("press", template="press", schedule="shifts")
    ask(f"POST meters/{key}", {"details": {"location": "Hall", "account": "Works"}})
    for hour, count in [("06", "10"), ("14", "10.5")]:
        reading = {"meter": "press", "values": {"reading": count, "heat": "95"}, "time": f"2025-06-02 {hour}:00"}
        ask("POST readings", reading, 201)
    ask("POST readings", reading)
    for name in ["shifts", "shifts.pdf", "shifts.xlsx", "values"]:
        ask(f"GET {name}?{DAY}&meter=press")
    ask(f"POST meters/{key}/missed", {"note": "locked"}, 201)
    for name in ["overview", "round", "meters", f"meters/{key}?field=heat", "metrics"]:
        ask(f"GET {name}")
    ask(f"POST meters/{key}/acknowledgement")
    ask(f"POST meters/{key}/service", {"field": "reading"}, 201)
    replacement = {"closing": {"reading": "11"}, "opening": {"reading": "0"}, "time": "2025-06-03 10:00"}
    ask(f"POST meters/{key}/replacement", replacement | {"details": {"serial": "P-2"}}, 201)
    ask(f"POST meters/{key}/replacement", replacement)
    ask(f"DELETE meters/{key}/replacement")


set_up_house()
keep_lists()
bill()
be_a_tenant()
teach_water_meter()
teach_further(review())
run_a_machine()
if client.unseen:
    sys.exit(f"These answers were never seen: {sorted(client.unseen)}")
