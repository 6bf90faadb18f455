"""A worker's caches hold so many bytes, however large their entries are."""

from rules.cache import SizedCache


def counted(cache):
    calls = []

    @cache
    def pad(name, size=0, note=""):
        calls.append(name)
        return "x" * size

    return pad, calls


def test_a_result_is_worked_out_once_for_its_arguments():
    pad, calls = counted(SizedCache(megabytes=1))
    assert [pad("a", size=1), pad("a", size=1), pad("a", size=2), pad("a", note=1)] == ["x", "x", "xx", ""]
    assert len(calls) == 3


def test_large_results_push_out_the_oldest():
    pad, calls = counted(SizedCache(megabytes=1))
    for name in "abccba":
        pad(name, 400_000)
    assert calls == ["a", "b", "c", "a"]


def test_large_arguments_count_too():
    pad, calls = counted(SizedCache(megabytes=1))
    for name in "aba":
        pad(name, note="x" * 600_000)
    assert calls == ["a", "b", "a"]


def test_a_result_too_large_to_keep_is_given_and_pushes_out_nothing():
    pad, calls = counted(SizedCache(megabytes=1))
    pad("small")
    assert len(pad("huge", 2_000_000)) == 2_000_000
    pad("small")
    assert calls == ["small", "huge"]


def test_a_result_that_is_read_again_and_again_outlasts_any_number_of_others():
    pad, calls = counted(SizedCache(megabytes=1))
    for number in range(20):
        pad("masthead")
        pad(number, 300_000)
    assert calls.count("masthead") == 1
