import json

from command_line import run

FLOOD = "علي كيك پخت.\n".encode() * 25


def test_a_flood_of_hints_is_folded_but_json_stays_whole():
    lines = [line for line in run("check", "--hints", "-", stdin=FLOOD)[1].splitlines() if "[arabic-letter]" in line]
    assert len(lines) == 6
    assert "And 45 more" in lines[-1]
    records = map(json.loads, run("check", "--hints", "--format", "json", "-", stdin=FLOOD)[1].splitlines())
    assert sum(record["rule"] == "arabic-letter" for record in records) == 50
