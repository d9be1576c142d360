from voicecaller.display.limits import RateLimit


def test_a_device_gets_its_burst_and_then_the_steady_rate():
    now = 0
    limit = RateLimit(burst=3, per_second=2, clock=lambda: now)
    assert sum(limit.allows("tablet") for _ in range(10)) == 3
    assert limit.allows("phone")
    now = 1
    assert sum(limit.allows("tablet") for _ in range(10)) == 2
    now = 1000
    assert sum(limit.allows("tablet") for _ in range(10)) == 3
