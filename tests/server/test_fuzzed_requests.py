import asyncio
from urllib.parse import quote

import pytest

from navplanner.errors import BadInput
from navplanner.server.app import create_app
from tests.fuzzing import fuzz
from tests.server.asgi_client import Client
from tests.streets.sketch import weak_bridge_town

ENDS = "stop=0.0,0.0001&stop=0.0,0.007"
PLANS = [
    f"/page/results?{ENDS}&reach=1, 2 min&language=de&units=imperial&alternatives=no",
    f"/page/results?{ENDS}&closed=0.001,0.003;0.001,0.004;-0.001,0.0035&avoid=toll&depart=2027-03-01 08:30",
    "/page/results?stop=Long Way (street, Ashby) at -0.0027,0.003&stop=0.0,0.0001&mode=truck&weight=7.5&height=3",
    f"/page/order?{ENDS}&stop=0.0,0.002&stop=0.0,0.005", f"/page/route.gpx?{ENDS}&choice=0",
    f"/page/replay?{ENDS}&algorithm=astar", "/page/places?text=High St&near=0.0,0.001", "/page/streets?near=0.0,0.001",
]  # fmt: skip
POINTS = "0.0001,0.0;0.001,0.0;0.007,0.0"
QUERIES = [
    f"/match/v1/car/{POINTS}?timestamps=1803894558;1803894573;1803894633&radiuses=5;10;5&gaps=split&tidy=true",
    f"/route/v1/car/{POINTS}?steps=true&bearings=90,20;;90,20&waypoints=0;2&annotations=true&exclude=toll",
    f"/table/v1/car/{POINTS}?sources=0;1&destinations=2&fallback_speed=5.5&scale_factor=2",
    f"/trip/v1/foot/{POINTS}?roundtrip=false&source=first&destination=last",
    "/nearest/v1/bike/polyline(?S)?number=2",
]


@pytest.mark.parametrize("samples", [PLANS, QUERIES], ids=["page", "osrm"])
def test_requests(tmp_path, samples):
    app = create_app(weak_bridge_town(tmp_path).file)

    def ask(address):
        async def request():
            path, _, query = address.partition("?")
            client = Client(app, f"{path}?{quote(query, '&=?')}")
            await client.task
            assert client.status < 500
            if client.status != 200:
                raise BadInput(client.body.decode())

        asyncio.run(request())

    fuzz(ask, samples, 150)
